//! The `Record` derive. Use it through the `byteflip` crate.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{
    DeriveInput, Field, Member, ext::IdentExt, parse_macro_input, parse_quote, spanned::Spanned,
};

mod check;

/// Derives `Record` for a `repr(C)` or `repr(transparent)` struct, packed or not.
///
/// Its fields must be records: integers of a fixed size, floats, arrays and other such structs. It
/// must have no padding, and must also derive bytemuck's `Pod` and `Zeroable`.
#[proc_macro_derive(Record)]
pub fn derive_record(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(&input)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let fields = check::record_fields(input)?;
    let name = &input.ident;
    let mut generics = input.generics.clone();
    let is_generic = !generics.params.is_empty();
    if is_generic {
        let bounds = &mut generics.make_where_clause().predicates;
        bounds.push(parse_quote!(Self: ::byteflip::__private::Pod));
        for Field { ty, .. } in fields {
            bounds.push(parse_quote!(#ty: ::byteflip::Record));
        }
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();

    let mut descriptions = Vec::new();
    let mut swaps = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let ty = &field.ty;
        let record = quote_spanned!(ty.span()=> <#ty as ::byteflip::Record>);
        let offset = quote!(::core::mem::offset_of!(Self, #member));
        let label = match &member {
            Member::Named(ident) => {
                let label = ident.unraw().to_string();
                quote!(::core::option::Option::Some(#label))
            }
            Member::Unnamed(_) => quote!(::core::option::Option::None),
        };
        descriptions
            .push(quote!(::byteflip::Field { name: #label, offset: #offset, ty: #record::TYPE }));
        swaps.push(
            quote!(#record::swap_one(kernel, span.part(#offset, ::core::mem::size_of::<#ty>()));),
        );
    }
    // Outside the impl, a plain struct's check runs even if nothing uses the struct.
    let (inner_check, outer_check) = match is_generic {
        true => (check::no_padding(fields, &quote!(Self)), quote!()),
        false => {
            let checks = check::no_padding(fields, &quote!(#name));
            (
                quote!(),
                quote!(#[allow(deprecated)] const _: () = { #checks };),
            )
        }
    };

    Ok(quote! {
        #outer_check

        #[automatically_derived]
        #[allow(deprecated, clippy::multiple_bound_locations)]
        impl #impl_generics ::byteflip::Record for #name #type_generics #where_clause {
            const TYPE: ::byteflip::FieldType<'static> = {
                #inner_check
                ::byteflip::FieldType::record(const { &[#(#descriptions),*] })
            };

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn swap_one<const __COPY: bool>(
                kernel: ::core::option::Option<::byteflip::Kernel>,
                mut span: ::byteflip::__private::Span<'_, __COPY>,
            ) {
                #(#swaps)*
            }
        }
    })
}
