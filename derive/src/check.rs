//! What a record may not be, with errors that point at the field and say what to do.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{
    Data, DeriveInput, Error, Fields, Meta, Token, Type, punctuated::Punctuated, spanned::Spanned,
};

/// The fields of `input`, if nothing in its syntax stops it from being a record.
pub(crate) fn record_fields(input: &DeriveInput) -> syn::Result<&Fields> {
    let refuse = |message| Err(Error::new(input.ident.span(), message));
    let fields = match &input.data {
        Data::Struct(data) => &data.fields,
        Data::Enum(_) => {
            return refuse(
                "an enum is no record, since most bytes are no variant of it; keep its integer in the record and convert after decoding",
            );
        }
        Data::Union(_) => {
            return refuse("a union has no one byte order; make each of its forms a record");
        }
    };
    if fields.is_empty() {
        return refuse("a record must have at least one field");
    }
    if !has_fixed_order(input)? {
        return refuse(
            "the compiler may reorder these fields; add `#[repr(C)]`, or `#[repr(C, packed)]` if the file has no padding",
        );
    }
    let errors = fields
        .iter()
        .filter_map(|field| Some(Error::new_spanned(&field.ty, objection(&field.ty)?)));
    let combined = errors.reduce(|mut all, error| {
        all.combine(error);
        all
    });
    combined.map_or(Ok(fields), Err)
}

fn has_fixed_order(input: &DeriveInput) -> syn::Result<bool> {
    for attribute in input
        .attrs
        .iter()
        .filter(|attribute| attribute.path().is_ident("repr"))
    {
        let hints = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)?;
        if hints
            .iter()
            .any(|hint| hint.path().is_ident("C") || hint.path().is_ident("transparent"))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Advice for the common mistakes. Any other type that is no record fails the trait's bound.
fn objection(ty: &Type) -> Option<&'static str> {
    match ty {
        Type::Array(array) => objection(&array.elem),
        Type::Group(group) => objection(&group.elem),
        Type::Ptr(_) | Type::Reference(_) | Type::FnPtr(_) => Some(
            "a pointer differs in size and meaning between machines; store a `u32` or `u64` offset",
        ),
        Type::Path(path) => match path.path.get_ident()?.to_string().as_str() {
            "bool" => Some("most bytes are no `bool`; use `u8` and compare it with zero"),
            "char" => Some("most bytes are no `char`; use `u8`, or `u32` with `char::from_u32`"),
            "usize" => Some("`usize` differs in size between machines; use `u32` or `u64`"),
            "isize" => Some("`isize` differs in size between machines; use `i32` or `i64`"),
            _ => None,
        },
        _ => None,
    }
}

/// Constant assertions that each field of `record` ends where the next one, or the struct, does.
pub(crate) fn no_padding(fields: &Fields, record: &TokenStream) -> TokenStream {
    let offset = |member| quote!(::core::mem::offset_of!(#record, #member));
    let ends = fields
        .members()
        .skip(1)
        .map(offset)
        .chain([quote!(::core::mem::size_of::<#record>())]);
    let checks = fields.iter().zip(fields.members()).zip(ends).map(|((field, member), end)| {
        let ty = &field.ty;
        let message = format!(
            "there is padding after the field `{}`; fill it with a `[u8; N]` field, or use `#[repr(C, packed)]` if the file has none",
            member.to_token_stream()
        );
        let span = field.ident.as_ref().map_or_else(|| ty.span(), |name| name.span());
        let start = offset(member);
        quote_spanned!(span=> ::core::assert!(#start + ::core::mem::size_of::<#ty>() == #end, #message);)
    });
    checks.collect()
}
