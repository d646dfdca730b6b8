//! The *discrete element method*: spheres may overlap a little, and a spring and a damper push them apart.

use simt::math::fast;
use simt::prelude::*;
use simt::vector::Vec3;

use crate::{SpheresMut, THREADS, World};

/// The push for each unit of overlap.
pub const SPRING: f32 = 0.15;

/// How strongly a contact resists two spheres' nearing or parting.
pub const DAMPING: f32 = 0.04;

/// How strongly it resists their sliding past each other.
pub const SHEAR: f32 = 0.015;

/// The overlap, in radii, from which those two act in full. So no force jumps at the first touch.
pub const GRIP_DEPTH: f32 = 0.1;

/// The share of its speed that a sphere keeps when it bounces off a wall.
pub const BOUNCE: f32 = 0.5;

/// The contacts that a thread lists. A sphere has more only where others overlap deeply.
const LISTED: u32 = 12;

/// Each thread sums the forces on one of the sorted spheres, and moves it.
///
/// The threads of a warp have spheres of the same few cells. So they read the same neighbours, and
/// nearly every load hits the L1 cache. The views are parameters of their own, since one inside a
/// struct is read with slower, generic loads.
#[kernel(max_threads = THREADS)]
pub fn collide(
    places: View<Vec4<f32>>,
    velocities: View<Vec4<f32>>,
    starts: View<u32>,
    world: World,
    moved: SpheresMut,
) {
    let i = thread::index_1d();
    if i >= places.len() {
        return;
    }
    let own = places.get(i);
    let place = own.truncate();
    let velocity = velocities.get(i).truncate();
    let grip_per_overlap = fast::recip(GRIP_DEPTH * world.radius);
    let diameter = 2.0 * world.radius;
    let mut force = Vec3::new(0.0, -world.gravity, 0.0);
    let force_of = |other: u32| {
        let way = places.get(other).truncate() - place;
        contact(way, diameter, velocities.get(other).truncate() - velocity, grip_per_overlap)
    };

    // Few of the neighbours touch, but in nearly every turn one does for some thread, and its whole warp
    // would wait for the force. So each thread first lists its contacts, in its own column.
    let contacts = shared_array![[u32; THREADS as usize]; LISTED as usize];
    let column = thread::thread_idx_x() % THREADS;
    let mut found = 0;

    let cell = world.cell_at(place);
    let low = cell.map(|along| along.saturating_sub(1));
    let beyond = cell.map(|along| (along + 2).min(world.grid));
    for y in low.y..beyond.y {
        for z in low.z..beyond.z {
            // Three cells in a row have their spheres end to end. That makes 9 ranges, and not 27.
            let row = world.number(Vec3::new(0, y, z));
            for other in starts.get(row + low.x)..starts.get(row + beyond.x) {
                let neighbour = places.get(other);
                let way = neighbour.truncate() - place;
                // With all four components in use, it comes in one 16-byte load.
                if (neighbour.w != own.w) & touches(way, diameter) {
                    if found < LISTED {
                        contacts.row(found).set(column, other);
                        found += 1;
                    } else {
                        force += force_of(other);
                    }
                }
            }
        }
    }
    for row in 0..found {
        force += force_of(contacts.row(row).get(column));
    }
    let ball_reach = world.ball_radius + world.radius;
    if touches(world.ball - place, ball_reach) {
        force += contact(world.ball - place, ball_reach, -velocity, grip_per_overlap);
    }

    // At more than a radius in each step, spheres could pass through each other.
    let velocity = (velocity + force).map(|along| along.min(world.radius).max(-world.radius));
    let wall = 1.0 - world.radius;
    let unhindered = place + velocity;
    let place = unhindered.map(|along| along.min(wall).max(-wall));
    let velocity = (place - unhindered).mul_add(1.0 + BOUNCE, velocity);
    moved.places.set(i, place.extend(own.w));
    moved.velocities.set(i, velocity.extend(0.0));
}

/// Whether a centre that is this `way` off is within `reach`. One at the very same place has no direction to push in.
#[inline(always)]
fn touches(way: Vec3<f32>, reach: f32) -> bool {
    (f32::MIN_POSITIVE..reach * reach).contains(&way.length_squared())
}

/// The force from something that [`touches`] a sphere, and that has this velocity `relative` to it.
#[inline(always)]
fn contact(way: Vec3<f32>, reach: f32, relative: Vec3<f32>, grip_per_overlap: f32) -> Vec3<f32> {
    let squared = way.length_squared();
    let inverse = fast::rsqrt(squared);
    let overlap = math::fma(-squared, inverse, reach);
    let grip = (overlap * grip_per_overlap).min(1.0);
    let parting = relative.dot(way) * inverse;
    // The shear acts on all of the velocity, so the part along `way` needs only the difference.
    let push = math::fma((DAMPING - SHEAR) * grip, parting, -SPRING * overlap);
    way.mul_add(push * inverse, relative * (SHEAR * grip))
}
