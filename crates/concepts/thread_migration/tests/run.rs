//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!(""; spared = ["current only while pushed"]);

#[test]
fn every_device_gets_its_threads() {
    for (flags, threads) in
        [("-numthreads=1", 1), ("-n=15 -qatest -noprompt --cpu-devices 3 --check", 45)]
    {
        let run = binary!().passes(flags);
        assert_eq!(run.json()["checks"][0]["detail"], format!("all {threads} right"));
    }
}

#[test]
fn refuses_a_bad_number_of_threads() {
    binary!().refuses("-numthreads=0", "from 1 to 15");
    binary!().refuses("-numthreads=16", "from 1 to 15");
}
