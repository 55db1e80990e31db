//! PRM: the 3D objects of ships, scenery and sky, back to back.
//!
//! ```
//! use byteflip_wipeout::prm::{Body, Model, Polygon};
//!
//! fn textured_triangles(model: &Model) -> usize {
//!     let primitives = model.objects().flat_map(|object| object.primitives());
//!     primitives
//!         .map(|primitive| match primitive.body {
//!             Body::Polygon(Polygon { vertices, texture: Some(_), .. }) => vertices.len() - 2,
//!             Body::Sprite(_) => 2,
//!             _ => 0,
//!         })
//!         .sum()
//! }
//! ```

mod kind;
mod primitive;
mod records;
mod walk;

use core::iter;

use byteflip::{Allocator, Buffer, Endian, Reader, View};
pub use kind::Kind;
pub use primitive::{Body, Polygon, Primitive, Texture};
pub use records::*;

use crate::Error;

/// A file whose objects are all whole. It stays in its bytes, at any alignment.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Model<'a> {
    bytes: &'a [u8],
    order: Endian,
}

impl<'a> Model<'a> {
    /// Walks a file in `order` to its end, so that nothing after this can fail. The indices in it are
    /// left to [`check::model`](crate::check::model).
    pub fn parse(bytes: &'a [u8], order: Endian) -> Result<Self, Error> {
        walk::objects(&mut { bytes }, order)?;
        Ok(Self { bytes, order })
    }

    /// The objects, in order.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + Clone + use<'a> {
        let Self { mut bytes, order } = *self;
        iter::from_fn(move || {
            let mut reader = Reader::new(bytes, order);
            walk::one_object(&mut bytes, order).ok()?;
            let header: Header = reader.read().ok()?;
            Some(Object {
                header,
                vertices: reader.view(header.vertex_count.into()).ok()?,
                normals: reader.view(header.normal_count.into()).ok()?,
                from_primitives: reader,
            })
        })
    }

    /// Whether any primitive shows an image. If none does, there may be no CMP file.
    pub fn is_textured(&self) -> bool {
        let mut primitives = self.objects().flat_map(|object| object.primitives());
        primitives.any(|primitive| primitive.texture().is_some())
    }
}

/// One object of a model.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Object<'a> {
    /// Its name, counts and place.
    pub header: Header,
    /// Its vertices. There may be none.
    pub vertices: View<'a, Vector>,
    /// Its normals.
    pub normals: View<'a, Vector>,
    from_primitives: Reader<'a>,
}

impl<'a> Object<'a> {
    /// Its name, of up to 15 bytes.
    pub fn name(&self) -> &[u8] {
        self.header
            .name
            .split(|byte| *byte == 0)
            .next()
            .unwrap_or_default()
    }

    /// Its primitives, in order.
    pub fn primitives(&self) -> impl Iterator<Item = Primitive<'a>> + Clone + use<'a> {
        let mut reader = self.from_primitives.clone();
        (0..self.header.primitive_count).map_while(move |_| primitive::read(&mut reader))
    }
}

/// Changes a file's byte order in place, at any alignment. Junk stays as it is, and so does a file
/// that is refused.
pub fn convert(bytes: &mut [u8], from: Endian, to: Endian) -> Result<(), Error> {
    if from == to {
        return Model::parse(bytes, from).map(drop);
    }
    // Undoing after a fault spares a good file a second pass.
    swap(bytes, from).map_err(|(error, untouched)| {
        let touched = bytes.len() - untouched;
        // This too stops at the fault, where its bytes end.
        let _ = swap(bytes.get_mut(..touched).unwrap_or_default(), to);
        error
    })
}

/// An error comes with the count of bytes at the end that were not reached.
fn swap(mut bytes: &mut [u8], order: Endian) -> Result<(), (Error, usize)> {
    walk::objects(&mut bytes, order).map_err(|error| (error, bytes.len()))
}

/// Owns a model, in the native order.
#[derive(Debug)]
pub struct OwnedModel<A: Allocator>(Buffer<u8, A>);

impl<A: Allocator> OwnedModel<A> {
    /// The model.
    pub fn model(&self) -> Model<'_> {
        Model {
            bytes: &self.0,
            order: Endian::NATIVE,
        }
    }
}

/// Turns a file in `order` into a model in the same allocation, which an error frees.
pub fn decode_buffer<A: Allocator>(
    mut file: Buffer<u8, A>,
    order: Endian,
) -> Result<OwnedModel<A>, Error> {
    convert(&mut file, order, Endian::NATIVE)?;
    Ok(OwnedModel(file))
}

/// Reads and decodes a big-endian file, as the game has them, with one allocation.
#[cfg(feature = "std")]
pub fn load<A: Allocator>(
    path: impl AsRef<std::path::Path>,
    allocator: A,
) -> Result<OwnedModel<A>, crate::LoadError> {
    Ok(decode_buffer(
        byteflip::slurp(path, allocator)?,
        Endian::Big,
    )?)
}
