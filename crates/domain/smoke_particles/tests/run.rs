//! Runs the sample on the CPU device.

use harness::binary;

// With an odd count, the number that corruption damages is an age.
harness::standard_tests!("--n 301 --warm-up 9 --no-graphics");

#[test]
fn every_emitter_is_right_before_and_after_its_particles_are_born_again() {
    for emitter in ["plume", "comet", "burst"] {
        for steps in [0, 7, 260] {
            binary!()
                .passes(&format!("-n=257 --emitter {emitter} --warm-up {steps} --no-graphics"));
        }
    }
}

#[test]
fn the_order_is_right_wherever_the_light_stands() {
    for light in [0, 90, 180, 300] {
        binary!().passes(&format!("-n=500 --warm-up 60 --light {light} --frames 2 --no-graphics"));
    }
}

#[test]
fn one_particle_is_enough() {
    binary!().passes("-qatest -n=1 --no-graphics");
    binary!().refuses("-n=0", "--n");
}
