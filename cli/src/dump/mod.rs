//! `byteflip dump`.

use anyhow::{Result, ensure};

use crate::{
    args::{Dump, DumpFormat},
    layout_text::LayoutText,
    report::Usage,
    schema::Group,
    stream::{Batch, CHUNK_BYTES, Content, Extent, Input, Output, pump},
    value,
};

mod csv;
mod json;
mod page;
mod style;
mod table;
mod template;

use page::Page;
use style::Style;
use table::Table;
use template::Template;

/// The most that a style writes around a record.
const MAX_RECORD_FRAME: usize = 20;

pub fn run(args: &Dump) -> Result<()> {
    ensure!(
        !args.hex || args.format == DumpFormat::Table,
        Usage("--hex is for the table; JSON and CSV are always decimal".into())
    );
    let text = LayoutText::read(&args.source.layout)?;
    let layout = text.parse()?;
    let record = Group::for_text(&layout)?;
    let mut input = Input::open(args.source.file.as_deref())?;
    let mut output = Output::create(args.destination.output.as_deref(), Content::Text)?;
    input.connect(&output)?;

    let extent = Extent {
        start: args.selection.skip,
        record_size: layout.size(),
        count: args.selection.count,
    };
    input.check_ahead(&extent)?;
    input.skip(extent.start)?;
    let job = Job {
        layout: &layout,
        order: args.from,
        record: &record,
        extent,
    };
    match args.format {
        DumpFormat::Table if args.hex => {
            job.print(&Table::<true>::new(&record), &mut input, &mut output)
        }
        DumpFormat::Table => job.print(&Table::<false>::new(&record), &mut input, &mut output),
        DumpFormat::Json => job.print(&json::Json, &mut input, &mut output),
        DumpFormat::Csv => job.print(&csv::Csv::new(&record), &mut input, &mut output),
    }?;
    drop(input);
    output.finish()
}

struct Job<'a> {
    layout: &'a byteflip::Layout<'a>,
    order: byteflip::Endian,
    record: &'a Group,
    extent: Extent,
}

impl Job<'_> {
    fn print<S: Style>(&self, style: &S, input: &mut Input, output: &mut Output) -> Result<()> {
        let template = Template::new::<S>(self.record);
        let batch = Batch {
            record_size: self.extent.record_size,
            footprint: template.max_len().saturating_add(MAX_RECORD_FRAME),
            chunk_bytes: CHUNK_BYTES,
            count: self.extent.count,
        };
        let mut head = Vec::new();
        style.head(&mut head, self.record);
        output.write(&head)?;
        drop(head);
        pump(input, output, &batch, |mut position, records, memory| {
            value::reorder(self.layout, records, self.order)?;
            let records = records.chunks_exact(batch.record_size);
            Ok(Page::fill(
                memory,
                records.len() * batch.footprint,
                #[inline(always)]
                |page| {
                    for record in records {
                        style.begin_record(page, position, position == self.extent.start);
                        template.write(style, page, record);
                        style.end_record(page);
                        position += record.len() as u64;
                    }
                },
            ))
        })?;
        // Without its end, the JSON of a bad input cannot pass for a whole one.
        input.check_behind(&self.extent)?;
        output.write(S::END.as_bytes())
    }
}
