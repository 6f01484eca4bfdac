//! Seeded random scenarios on small clusters.

mod mixed;
mod rivals;
mod steps;

use fastrand::Rng;

pub struct Generator {
    rng: Rng,
    most_replicas: u32,
}

impl Generator {
    pub fn new(seed: u64, most_replicas: u32) -> Generator {
        Generator { rng: Rng::with_seed(seed), most_replicas }
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn image(&mut self) -> &'static str {
        self.pick(&["app:1", "app:2", "app:3", "app:missing", "app:sick"])
    }

    fn replicas(&mut self) -> u32 {
        self.rng.u32(..=self.most_replicas)
    }
}
