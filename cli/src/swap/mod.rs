//! `byteflip swap`.

use std::{fs, io::Read};

use anyhow::{Context, Result, ensure};
use byteflip::{Element, Layout};

use crate::{
    args::Swap,
    layout_text::LayoutText,
    report::Usage,
    stream::{self, Batch, CHUNK_BYTES, Content, Extent, Input, Output, pump},
};

mod array;

use array::{Array, Header, Headers};

/// A larger record is streamed field by field.
const MAX_HELD_BYTES: usize = 16 << 20;

struct Swapper {
    input: Input,
    output: Output,
    /// False if the two orders are equal, and the input is only checked.
    reverses: bool,
}

pub fn run(args: &Swap) -> Result<()> {
    let text = LayoutText::read(&args.source.layout)?;
    let layout = text.parse()?;
    let (pairs, _) = args.then.as_chunks();
    let texts = pairs.iter().map(|[_, layout]| LayoutText::read(layout));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let mut arrays = Vec::new();
    for ([count, _], text) in pairs.iter().zip(&texts) {
        arrays.push(Array::new(
            count,
            text.parse()?,
            &layout,
            &arrays,
            args.from,
        )?);
    }

    let mut swapper = Swapper::open(args)?;
    let first = Extent {
        start: args.selection.skip,
        record_size: layout.size(),
        count: if arrays.is_empty() {
            args.selection.count
        } else {
            Some(1)
        },
    };
    swapper.input.check_ahead(&first)?;
    swapper.copy(Some(first.start))?;
    if arrays.is_empty() {
        swapper.records(&layout, first.count)?;
        swapper.input.check_behind(&first)?;
        if first.count.is_some() {
            swapper.copy(None)?;
        }
    } else {
        let header = swapper.header(&layout, &first)?;
        swapper.arrays(&arrays, header)?;
    }
    // Windows cannot replace a file that is still open.
    drop(swapper.input);
    swapper.output.finish()
}

impl Swapper {
    fn open(args: &Swap) -> Result<Self> {
        let file = stream::named(args.source.file.as_deref());
        let destination = if args.in_place {
            ensure!(
                file.is_some_and(|file| fs::metadata(file).map_or(true, |it| it.is_file())),
                Usage("--in-place needs a regular file".into())
            );
            file
        } else {
            args.destination.output.as_deref()
        };
        let mut input = Input::open(file)?;
        let output = Output::create(destination, Content::Binary)?;
        input.connect(&output)?;
        output.reserve(input.remaining().unwrap_or(0));
        Ok(Self {
            input,
            output,
            reverses: args.to.is_none() || args.to != args.from,
        })
    }

    /// Converts a header, and returns it as it was read.
    fn header(&mut self, layout: &Layout, extent: &Extent) -> Result<Vec<u8>> {
        let mut header = Vec::new();
        let read = (&mut self.input)
            .take(layout.size() as u64)
            .read_to_end(&mut header);
        read.with_context(|| format!("cannot read {}", self.input.name()))?;
        self.input.check_behind(extent)?;
        let mut converted = header.clone();
        if self.reverses {
            layout.swap(&mut converted)?;
        }
        self.output.write(&converted)?;
        Ok(header)
    }

    fn arrays(&mut self, arrays: &[Array], first: Vec<u8>) -> Result<()> {
        let mut headers = Headers::from([(Header::First, first)]);
        for (index, array) in arrays.iter().enumerate() {
            let role = Some(Header::Later(index))
                .filter(|&header| arrays.iter().any(|other| other.is_counted_in(header)));
            let converted = self.array(array, role, &mut headers);
            converted.with_context(|| format!("--then {}", array.count_text))?;
        }
        let end = self.input.position();
        let left_over = self.input.skip(u64::MAX)?;
        ensure!(
            left_over == 0,
            "{}: the last array ends at offset {end} of {}: {left_over} bytes left over; \
             `--then rest pad` would copy them",
            self.input.name(),
            end + left_over
        );
        Ok(())
    }

    /// An array that has the role of a header is added to `headers`.
    fn array(&mut self, array: &Array, role: Option<Header>, headers: &mut Headers) -> Result<()> {
        let extent = Extent {
            start: self.input.position(),
            record_size: array.layout.size(),
            count: array.count(headers)?,
        };
        self.input.check_ahead(&extent)?;
        if let Some(header) = role {
            headers.insert(header, self.header(&array.layout, &extent)?);
            return Ok(());
        }
        self.records(&array.layout, extent.count)?;
        self.input.check_behind(&extent)
    }

    /// Converts `count` records, or as many as there are.
    fn records(&mut self, layout: &Layout, count: Option<u64>) -> Result<()> {
        if layout.size() <= MAX_HELD_BYTES {
            return self.held_records(layout, count);
        }
        for _ in 0..count.unwrap_or(u64::MAX) {
            let end = self.input.position() + layout.size() as u64;
            self.large_record(layout)?;
            if self.input.position() < end {
                break;
            }
        }
        Ok(())
    }

    fn held_records(&mut self, layout: &Layout, count: Option<u64>) -> Result<()> {
        // Each call to the library reads the text of a layout with many fields again.
        let repaying = 2048 * layout.fields().count();
        let batch = Batch {
            record_size: layout.size(),
            footprint: layout.size(),
            chunk_bytes: repaying.clamp(CHUNK_BYTES, 8 * CHUNK_BYTES),
            count,
        };
        pump(&mut self.input, &mut self.output, &batch, |_, bytes, _| {
            if self.reverses {
                layout.swap(bytes)?;
            }
            Ok(bytes)
        })
    }

    fn large_record(&mut self, layout: &Layout) -> Result<()> {
        let mut done = 0;
        for field in layout.fields() {
            self.copy(Some((field.offset - done) as u64))?;
            let element = match field.ty.element() {
                Element::Scalar(scalar) => scalar.to_string(),
                Element::Group(group) => group.to_string(),
            };
            let count = field.ty.count().unwrap_or(1);
            self.records(&Layout::parse(&element)?, Some(count as u64))?;
            done = field.offset + field.ty.size();
        }
        self.copy(Some((layout.size() - done) as u64))
    }

    fn copy(&mut self, bytes: Option<u64>) -> Result<()> {
        stream::copy(&mut self.input, &mut self.output, bytes)
    }
}
