//! The sample model.

use byteflip::Endian::{Big, Little};
use byteflip_wipeout::{check, cmp::Archive, prm::Model};

use super::{PRM, images::SCENE};
use crate::Transcript;

pub(super) fn counts(t: &mut Transcript, _: &mut [u8]) {
    for (file, order) in [(PRM.big, Big), (PRM.little, Little)] {
        let model = Model::parse(file, order).unwrap();
        let (mut objects, mut vertices, mut normals, mut primitives, mut problems) =
            (0, 0, 0, 0, 0);
        for object in model.objects() {
            objects += 1;
            vertices += object.vertices.len();
            normals += object.normals.len();
            primitives += object.primitives().count();
        }
        check::model(&model, Some(&Archive::parse(SCENE).unwrap()), |_| {
            problems += 1
        });
        t.record(order);
        t.expect("objects", objects, 3);
        t.expect("vertices", vertices, 304);
        t.expect("normals", normals, 5);
        t.expect("primitives", primitives, 28);
        t.expect("problems", problems, 0);
    }
}
