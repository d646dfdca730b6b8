//! Addressing and filtering in textures of each shape and format, and surfaces.

use cust::prelude::*;
use harness::texture::{Array, Edge, Filter, Pitched, Sampler, Surface, Texture};
use harness::{LaunchConfig, Result, poisoned};
use kernels::textures::{self, Place};
use simt::texture::Texel;
use simt::{Element, Kernel, View, ViewMut};
use simt_host::texture::{self, MipmappedArray, TextureTable};

use crate::Suite;

type Sampling<T, K> =
    fn() -> Kernel<(simt::texture::Texture<T, K>, View<Place>, ViewMut<<T as Texel>::Sample>)>;

const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    [
        flat,
        promised_weights,
        formats,
        volume,
        layers,
        cube,
        surfaces,
        deep_surfaces,
        mipmaps,
        table,
    ]
    .into_iter()
    .try_for_each(|case| case(suite))?;
    if !has_known_rounding(suite) {
        suite.report.show("left out: a texture's exact rounding, which is known only for sm_90");
        return Ok(());
    }
    [weights, volume_weights, coordinates].into_iter().try_for_each(|case| case(suite))
}

/// CUDA promises only that a weight has 8 fractional bits. The rest was measured on one generation.
fn has_known_rounding(suite: &Suite<'_>) -> bool {
    suite.gpu.sm() == 90
}

/// Between two texels, the weight is within one 256th of the true one.
fn promised_weights(suite: &mut Suite<'_>) -> Result<()> {
    let array = Array::flat([2, 1], &[0.0f32, 1.0])?;
    let weight = |i: usize| i as f32 / 1024.0;
    let places: Vec<_> = (0..=1024).map(|i| [0.5 + weight(i), 0.5, 0.0]).collect();
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Linear, Edge::Clamp))?;
    let values = sample(suite, textures::sample_flat, &texture, &places)?;
    suite
        .report
        .check_each_close("weights of 8 bits", &values, |i| (weight(i).into(), 1.0 / 256.0));
    Ok(())
}

/// Every mode, on sixteenths of a texel from two images before to two after. Those weights are exact.
fn flat(suite: &mut Suite<'_>) -> Result<()> {
    use Edge::*;
    for (size, normalized, edges) in
        [([8, 4], true, &[Wrap, Clamp, Mirror, Border][..]), ([5, 3], false, &[Clamp, Border])]
    {
        let texels = levels(size[0] * size[1]);
        let array = Array::flat(size, &texels)?;
        let pitched = Pitched::new(size, &texels)?;
        let points = scatter([size[0], size[1], 0], 16);
        let scale = size.map(|side| if normalized { side as f32 } else { 1.0 });
        let places: Vec<_> =
            points.iter().map(|[x, y, _]| [x / scale[0], y / scale[1], 0.0]).collect();
        for (filter, &edge) in
            FILTERS.into_iter().flat_map(|filter| edges.iter().map(move |edge| (filter, edge)))
        {
            let sampler = if normalized {
                Sampler::normalized(filter, edge)
            } else {
                Sampler::in_texels(filter, edge)
            };
            let mut values =
                sample(suite, textures::sample_flat, &Texture::new(&array, sampler)?, &places)?;
            values.extend(sample(
                suite,
                textures::sample_flat,
                &Texture::pitched(&pitched, sampler)?,
                &places,
            )?);
            suite.report.check_each(
                format!("a {size:?} array and pitched image, {filter:?} and {edge:?}"),
                &values,
                |i| ideal(&texels, &size, &points[i % points.len()][..2], filter, edge),
            );
        }
    }
    Ok(())
}

/// A position is rounded to the nearest 256th of a texel, and so is the weight of each of four texels.
fn weights(suite: &mut Suite<'_>) -> Result<()> {
    let corners: [[f32; 4]; 4] =
        std::array::from_fn(|texel| std::array::from_fn(|channel| f32::from(texel == channel)));
    let array = Array::flat([2, 2], &corners)?;
    let steps = |i: usize| [i % 1024, i * 389 % 1021].map(|step| step as f32 / 4.0 + 0.125);
    let places: Vec<_> =
        (0..5000).map(steps).map(|[x, y]| [0.5 + x / 256.0, 0.5 + y / 256.0, 0.0]).collect();
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Linear, Edge::Clamp))?;
    let shares = sample(suite, textures::sample_quads, &texture, &places)?;
    suite.report.check_each("the rounding of weights", &shares, |i| {
        let [right, lower] = steps(i).map(f32::round);
        let both = (right * lower / 256.0).round();
        [256.0 - right - lower + both, right - both, lower - both, both].map(|share| share / 256.0)
    });
    Ok(())
}

/// In a volume each slice's weight is split by columns, and each column's by rows, with a rounding each time.
fn volume_weights(suite: &mut Suite<'_>) -> Result<()> {
    // Each weight has 9 bits, so a float can show those of two texels. The others follow from them.
    let texels = [1.0f32, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 512.0];
    let array = Array::volume([2, 2, 2], &texels)?;
    let steps = |i: usize| [i % 256, i * 89 % 251, i * 53 % 241].map(|step| step as f32);
    let places: Vec<_> = (0..5000).map(|i| steps(i).map(|step| 0.5 + step / 256.0)).collect();
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Linear, Edge::Clamp))?;
    let values = sample(suite, textures::sample_volume, &texture, &places)?;
    suite.report.check_each("the rounding of a volume's weights", &values, |i| {
        let [right, lower, far] = steps(i);
        let share = |of: f32, part: f32| (of * part / 256.0).round();
        let near = 256.0 - far;
        let first = share(near - share(near, right), 256.0 - lower);
        let last = share(share(far, right), lower);
        (first + 512.0 * last) / 256.0
    });
    Ok(())
}

/// A normalized coordinate is cut to 21 bits before it is scaled, and one that is no number counts as 0.
fn coordinates(suite: &mut Suite<'_>) -> Result<()> {
    const WIDTH: usize = 4099;
    let numbers: Vec<f32> = (1..=WIDTH).map(|number| number as f32).collect();
    let array = Array::flat([WIDTH, 1], &numbers)?;
    let texture = Texture::new(&array, Sampler::normalized(Filter::Nearest, Edge::Wrap))?;
    // These lie on the texels' left edges, where the last bits decide.
    let edges: Vec<_> = (0..WIDTH).map(|x| [x as f32 / WIDTH as f32, 0.5, 0.0]).collect();
    let values = sample(suite, textures::sample_flat, &texture, &edges)?;
    suite.report.check_each("coordinates on the edges of texels", &values, |x| {
        numbers[((edges[x][0] * (1 << 21) as f32) as usize * WIDTH) >> 21]
    });
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30].map(|x| [x, 0.5, 0.0]);
    let values = sample(suite, textures::sample_flat, &texture, &wild)?;
    suite.report.check_each("coordinates out of all bounds", &values, |_| numbers[0]);
    Ok(())
}

/// Bytes read as 0 to 1. On sm_90 they are blended in 16 bits, and anywhere in no fewer than 8.
fn formats(suite: &mut Suite<'_>) -> Result<()> {
    let size = [7, 5];
    let texels = levels(35);
    let points = scatter([7, 5, 0], 16);
    let bytes: Vec<u8> = texels.iter().map(|&level| level as u8).collect();
    let colours: Vec<_> = bytes.iter().map(|&byte| [0, byte, 255, !byte]).collect();
    let bytes = Array::flat(size, &bytes)?;
    let colours = Array::flat(size, &colours)?;
    for filter in FILTERS {
        let sampler = Sampler::in_texels(filter, Edge::Clamp);
        let grey = sample(suite, textures::sample_bytes, &Texture::new(&bytes, sampler)?, &points)?;
        let colour =
            sample(suite, textures::sample_colours, &Texture::new(&colours, sampler)?, &points)?;
        let values: Vec<f32> =
            grey.iter().zip(colour).flat_map(|(&grey, [r, g, b, a])| [grey, r, g, b, a]).collect();
        let tolerance = match filter {
            _ if has_known_rounding(suite) => 0.0,
            Filter::Nearest => f32::EPSILON.into(),
            Filter::Linear => 1.0 / 255.0,
        };
        suite.report.check_each_close(format!("one and four bytes, {filter:?}"), &values, |i| {
            let level = ideal(&texels, &size, &points[i / 5][..2], filter, Edge::Clamp);
            let level = f64::from([level, 0.0, level, 255.0, 255.0 - level][i % 5]);
            let in_16_bits = (level * 65535.0 / 255.0).round() as f32 / 65535.0;
            (in_16_bits.into(), tolerance)
        });
    }
    Ok(())
}

/// The points are at quarters of a texel, where the product of the three blending weights is exact.
fn volume(suite: &mut Suite<'_>) -> Result<()> {
    let size = [4, 8, 2];
    let texels = levels(64);
    let points = scatter([4, 8, 2], 4);
    let array = Array::volume(size, &texels)?;
    let places: Vec<_> = points.iter().map(|[x, y, z]| [x / 4.0, y / 8.0, z / 2.0]).collect();
    for (filter, edge) in FILTERS.into_iter().flat_map(|filter| {
        [Edge::Wrap, Edge::Clamp, Edge::Mirror, Edge::Border].map(|edge| (filter, edge))
    }) {
        let values = sample(
            suite,
            textures::sample_volume,
            &Texture::new(&array, Sampler::normalized(filter, edge))?,
            &places,
        )?;
        suite.report.check_each(format!("a volume, {filter:?} and {edge:?}"), &values, |i| {
            ideal(&texels, &size, &points[i], filter, edge)
        });
    }
    Ok(())
}

fn layers(suite: &mut Suite<'_>) -> Result<()> {
    let texels = levels(45);
    let array = Array::layers([5, 3, 3], &texels)?;
    let places: Vec<_> =
        (0..).zip(scatter([5, 3, 0], 16)).map(|(i, [x, y, _])| [x, y, (i % 5) as f32]).collect();
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Linear, Edge::Border))?;
    let values = sample(suite, textures::sample_layers, &texture, &places)?;
    suite.report.check_each("layers, and two past the last", &values, |i| {
        ideal(
            &texels[15 * (i % 5).min(2)..],
            &[5, 3],
            &places[i][..2],
            Filter::Linear,
            Edge::Border,
        )
    });
    Ok(())
}

/// Points on each face, up to its edge, where the filter does not go round to the next face.
fn cube(suite: &mut Suite<'_>) -> Result<()> {
    let texels = levels(6 * 16);
    let array = Array::cube(4, &texels)?;
    let point = |i: usize| [i / 6 % 32, i / 192].map(|step| step as f32 / 8.0 + 0.0625);
    let direction = |i: usize| {
        let [s, t] = point(i).map(|texels| texels / 2.0 - 1.0);
        [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]]
            [i % 6]
            .map(|part| 4.0 * part)
    };
    let places: Vec<_> = (0..6 * 32 * 32).map(direction).collect();
    for filter in FILTERS {
        let values = sample(
            suite,
            textures::sample_cube,
            &Texture::new(&array, Sampler::normalized(filter, Edge::Clamp))?,
            &places,
        )?;
        suite.report.check_each(format!("a cube, {filter:?}"), &values, |i| {
            ideal(&texels[i % 6 * 16..], &[4, 4], &point(i), filter, Edge::Clamp)
        });
    }
    Ok(())
}

fn surfaces(suite: &mut Suite<'_>) -> Result<()> {
    let size = [7, 5];
    let bytes = Array::flat(size, &[200u8; 35])?;
    let colours = Array::flat(size, &[[1u8, 2, 3, 4]; 35])?;
    let floats = Array::flat(size, &[0.5f32; 35])?;
    let quads = Array::flat(size, &[[1.0f32, 2.0, 3.0, 4.0]; 35])?;
    let arguments = (
        &mut Surface::new(&bytes)?,
        &mut Surface::new(&colours)?,
        &mut Surface::new(&floats)?,
        &mut Surface::new(&quads)?,
    );
    suite.launch(textures::stamp, LaunchConfig::new(1, (7, 5)), arguments)?;
    let place = |i: usize| (i / 7 * 10 + i % 7) as u8;
    suite.report.check_each("a surface of bytes", &bytes.to_vec()?, |i| 200 + place(i));
    suite.report.check_each("a surface of colours", &colours.to_vec()?, |i| {
        [1, 2, 3, 4].map(|old| old + place(i))
    });
    suite
        .report
        .check_each("a surface of floats", &floats.to_vec()?, |i| 0.5 + f32::from(place(i)));
    suite.report.check_each("a surface of four floats", &quads.to_vec()?, |i| {
        [1, 2, 3, 4].map(|old| f32::from(old + place(i)))
    });
    Ok(())
}

fn deep_surfaces(suite: &mut Suite<'_>) -> Result<()> {
    let volume = texture::Array::volume([7, 5, 3], &[100u8; 105])?;
    let layers = texture::Array::layers([7, 5, 3], &[[1.0f32, 2.0, 3.0, 4.0]; 105])?;
    let arguments = (&mut texture::Surface::new(&volume)?, &mut texture::Surface::new(&layers)?);
    suite.launch(textures::stamp_3d, LaunchConfig::new(1, (7, 5, 3)), arguments)?;
    let place = |i: usize| (i / 7 * 10 + i % 7) as u8;
    suite.report.check_each("a surface over a volume", &volume.to_vec()?, |i| 100 + place(i));
    suite.report.check_each("a surface over layers", &layers.to_vec()?, |i| {
        [1, 2, 3, 4].map(|old| f32::from(old + place(i)))
    });
    Ok(())
}

/// Each level holds its own number, so a sample is the level of detail that was used.
fn mipmaps(suite: &mut Suite<'_>) -> Result<()> {
    let array = MipmappedArray::new([13, 5], &[0.0f32; 65])?;
    for number in 1..array.level_count() {
        let level = array.level(number)?;
        let config = LaunchConfig::new(1, (level.size()[0] as u32, level.size()[1] as u32));
        let arguments = (&mut texture::Surface::new(&level)?, number as f32);
        suite.launch(textures::fill_surface, config, arguments)?;
    }
    let asked = |i: usize| i as f32 / 16.0 - 0.97;
    let places: Vec<_> = (0..100).map(|i| [0.3, 0.6, asked(i)]).collect();
    let places = DeviceBuffer::from_slice(&places)?;
    for filter in FILTERS {
        let levels = texture::Texture::mipmapped(&array, Sampler::normalized(filter, Edge::Clamp))?;
        let mut used = poisoned(places.len())?;
        let arguments = (&levels, &places, &mut used);
        suite.launch(textures::sample_levels, LaunchConfig::new(2, 64), arguments)?;
        suite.report.check_each_close(format!("mipmaps, {filter:?}"), &used.as_host_vec()?, |i| {
            let level = f64::from(asked(i)).clamp(0.0, 3.0);
            if filter == Filter::Linear { (level, 1.0 / 256.0) } else { (level.round(), 0.0) }
        });
    }
    Ok(())
}

/// Neighbouring lanes pick different textures.
fn table(suite: &mut Suite<'_>) -> Result<()> {
    let sampler = Sampler::in_texels(Filter::Nearest, Edge::Clamp);
    let narrow = texture::Array::flat([1, 1], &[5.0f32])?;
    let wide = texture::Array::flat([2, 1], &[6.0f32, 7.0])?;
    let narrow = texture::Texture::new(&narrow, sampler)?;
    let wide = texture::Texture::new(&wide, sampler)?;
    let table = TextureTable::new([&wide, &narrow, &wide])?;
    let places: Vec<_> = (0..100).map(|i| [(i % 2) as f32, 0.0, (i % 3) as f32]).collect();
    let mut values = poisoned(places.len())?;
    let arguments = (&table, &DeviceBuffer::from_slice(&places)?, &mut values);
    suite.launch(textures::sample_table, LaunchConfig::new(2, 64), arguments)?;
    suite.report.check_each("textures from a table", &values.as_host_vec()?, |i| {
        if i % 3 == 1 { 5.0 } else { [6.0, 7.0][i % 2] }
    });
    Ok(())
}

fn sample<T: Texel<Sample: Element + Default>, K>(
    suite: &Suite<'_>,
    kernel: Sampling<T, K>,
    texture: &Texture<'_, T, K>,
    places: &[Place],
) -> Result<Vec<T::Sample>> {
    let mut out = poisoned(places.len())?;
    suite.launch(
        kernel,
        LaunchConfig::new(2, 64),
        (texture, &DeviceBuffer::from_slice(places)?, &mut out),
    )?;
    Ok(out.as_host_vec()?)
}

/// Whole numbers below 256, no two alike.
fn levels(count: usize) -> Vec<f32> {
    (0..count).map(|i| ((i * 101 + 7) % 256) as f32).collect()
}

/// Points in texels, on `parts`ths of one, up to two images beyond each edge.
fn scatter(size: [usize; 3], parts: usize) -> Vec<Place> {
    let point = |i: usize| {
        let axis = |side: usize, step: usize| {
            ((i * step + i * i / 3) % (5 * side * parts + 1)) as f32 / parts as f32
                - 2.0 * side as f32
        };
        [axis(size[0], 37), axis(size[1], 53), axis(size[2], 71)]
    };
    (0..2000).map(point).collect()
}

/// The value at `point`, in texels, by the formulas of the CUDA programming guide, one axis at a time.
fn ideal(texels: &[f32], size: &[usize], point: &[f32], filter: Filter, edge: Edge) -> f32 {
    let (Some((&side, inner)), Some((&along, rest))) = (size.split_last(), point.split_last())
    else {
        return texels[0];
    };
    let slice = |number: f32| {
        let mut number = number as isize;
        let last = side as isize - 1;
        while !(0..=last).contains(&number) {
            number = match edge {
                Edge::Border => return 0.0,
                Edge::Clamp => number.clamp(0, last),
                Edge::Wrap => number - number.signum() * (last + 1),
                Edge::Mirror if number < 0 => -1 - number,
                Edge::Mirror => 2 * last + 1 - number,
            };
        }
        ideal(
            &texels[number as usize * inner.iter().product::<usize>()..],
            inner,
            rest,
            filter,
            edge,
        )
    };
    let before = (along - 0.5).floor();
    match filter {
        Filter::Nearest => slice(along.floor()),
        Filter::Linear => {
            slice(before) + (along - 0.5 - before) * (slice(before + 1.0) - slice(before))
        }
    }
}
