//! The `byteflip` crate. Generic functions are proved for one record of each kind that the engine
//! tells apart.

use core::{fmt::Display, ops::Bound};

use byteflip::*;
use bytemuck::{Pod, Zeroable};

use crate::outside::{AnyReader, Heap};

/// Of an odd size, with every width.
#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
struct Mixed(u8, [u16; 3], I24, f32, U48, f64, u128, [u8; 3]);

/// Too large to be shuffled as a whole.
#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C)]
struct Large(u32, [[u16; 3]; 200], [u8; 4]);

pub fn all() {
    scalars();
    layouts();
    loading();
    messages();
    integer_records::<u16, { 3 * size_of::<u16>() }>();
    integer_records::<U24, { 3 * size_of::<U24>() }>();
    integer_records::<Large, { 3 * size_of::<Large>() }>();
    records::<Mixed, { 3 * size_of::<Mixed>() }>();
    #[cfg(feature = "planted")]
    prove! { |bytes, order| view::<u16>(bytes, order).ok().unwrap() => (_, _); }
}

fn scalars() {
    prove! {
        swap_u16 => (_); swap_u24 => (_); swap_u32 => (_); swap_u48 => (_); swap_u64 => (_);
        swap_i16 => (_); swap_i24 => (_); swap_i32 => (_); swap_i48 => (_); swap_i64 => (_);
        swap_u128 => (_); swap_i128 => (_);
        swap_f32 => (_); swap_f64 => (_); unswap_f32 => (_); unswap_f64 => (_);
        U24::new => (_); I24::new => (_); U48::new => (_); I48::new => (_);
        U24::get => (_); I24::get => (_); U48::get => (_); I48::get => (_);
        Endian::is_native => (_); Endian::opposite => (_);
    }
}

fn integer_records<T: Record, const THREE: usize>() {
    records::<T, THREE>();
    prove! {
        swap::<T> => (_);
        to_native::<T> => (_, _);
        swap_array::<T, 3> => (_);
    }
}

/// `THREE` is the size of three records.
fn records<T: Record, const THREE: usize>() {
    prove! {
        swap_bytes::<T> => (_);
        decode::<T> => (_, _, _);
        encode::<T> => (_, _, _);
        decode_in_place::<T> => (_, _);
        decode_append::<T, usize> => (_, _, _);
        decode_append::<T, u8> => (_, _, _);
        record_count::<T> => (_);
        decode_array::<T, 3> => (_, _);
        encode_array::<T, THREE> => (_, _);
        Layout::of::<T> => ();

        view::<T> => (_, _);
        View::<T>::len => (_);
        View::<T>::is_empty => (_);
        View::<T>::get => (_, _);
        View::<T>::first => (_);
        View::<T>::last => (_);
        |view, range: (Bound<usize>, Bound<usize>)| View::<T>::slice(view, range) => (_, _);
        View::<T>::iter => (_);
        View::<T>::as_bytes => (_);
        View::<T>::order => (_);
        Iter::<T>::next => (_);
        Iter::<T>::next_back => (_);
        Iter::<T>::nth => (_, _);
        Iter::<T>::size_hint => (_);

        Reader::read::<T> => (_);
        Reader::read_into::<T> => (_, _);
        Reader::view::<T> => (_, _);
        Writer::write::<T> => (_, _);
        Writer::write_all::<T> => (_, _);

        Feed::<T>::new => (_);
        |feed, chunk, receive: fn(T)| Feed::push(feed, chunk, receive) => (_, _, _);
        Feed::<T>::fill => (_, _, _);
        Feed::<T>::pending => (_);
        Feed::<T>::finish => (_);
        Feed::<T>::reset => (_);

        Buffer::<T, Heap>::zeroed => (_, _);
        Buffer::<u8, Heap>::cast::<T> => (_);
        Buffer::<T, Heap>::try_cast::<u32> => (_);
        <Buffer<T, Heap> as AsRef<[T]>>::as_ref => (_);
        <Buffer<T, Heap> as AsMut<[T]>>::as_mut => (_);
        drop::<Buffer<T, Heap>> => (_);
    }
}

fn layouts() {
    prove! {
        Layout::parse => (_);
        Layout::size => (_);
        Layout::fields => (_);
        Layout::with_kernel => (_, _);
        Layout::swap => (_, _);
        Layout::swap_into => (_, _, _);
        Layout::eq => (_, _);
        Fields::next => (_);
        FieldType::element => (_);
        FieldType::count => (_);
        FieldType::size => (_);
        FieldType::record => (_);
        Element::size => (_);
        Group::size => (_);
        Group::fields => (_);
        Scalar::size => (_);
        Scalar::name => (_);
        Kernel::best => ();
        Kernel::name => (_);
        |kernel, work: fn()| Kernel::vectorise(kernel, work) => (_, _);
        |visit: fn(Kernel)| Kernel::available().for_each(visit) => (_);
        __private::Span::<true>::part => (_, _, _);
    }
}

fn loading() {
    prove! {
        Reader::new => (_, _);
        Reader::bytes => (_, _);
        Reader::position => (_);
        Reader::remaining => (_);
        Writer::new => (_, _);
        Writer::position => (_);
        slurp_reader::<AnyReader, Heap> => (_, _, _);
        slurp_reader_into::<AnyReader> => (_, _);
    }
}

fn messages() {
    prove! {
        Error::fmt => (_, _);
        ParseError::fmt => (_, _);
        SlurpError::<Error>::fmt => (_, _);
        Endian::fmt => (_, _);
        Layout::fmt => (_, _);
        I48::fmt => (_, _);
    }
}
