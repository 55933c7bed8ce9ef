//! A desk on a device of its own, for tests that tell one story.

use crate::{direct::Device, model::Gateway};
use ganglion_core::{
    board::{Desk, Fields, Gesture},
    routine::Event,
    storage::Memory,
};

pub struct Tab {
    pub device: Device,
    pub desk: Desk,
}

impl Tab {
    pub fn offline(mut device: Device) -> Self {
        let desk = Desk::new(device.routines.port());
        desk.start([device.routines.port().fresh_id().as_bytes()[0]; 32]);
        device.work(&mut Gateway::default());
        Self { device, desk }
    }

    pub fn online(seed: u8, gateway: &mut Gateway) -> Self {
        let mut tab = Self::offline(Device::new(seed, Memory::default()));
        tab.connect(gateway);
        tab
    }

    pub fn connect(&mut self, gateway: &mut Gateway) {
        self.device.routines.hear(Event::Connected);
        self.device.work(gateway);
    }

    pub fn focus(&mut self, gateway: &mut Gateway) {
        self.desk.catch_up();
        self.device.wait(1000, gateway);
    }

    pub fn perform(&mut self, gesture: Gesture, gateway: &mut Gateway) {
        self.desk.perform(gesture).unwrap();
        self.device.work(gateway);
    }

    pub fn add(&mut self, id: &str, description: &str, gateway: &mut Gateway) {
        self.perform(add(id, description), gateway);
    }

    pub fn tasks(&self) -> Vec<String> {
        self.desk.log().shown().tasks().map(|task| task.id.to_string()).collect()
    }
}

pub fn add(id: &str, description: &str) -> Gesture {
    let fields = Fields { title: id.into(), description: description.into(), ..Fields::default() };
    Gesture::Add { id: id.into(), fields: fields.into(), source: None }
}
