//! The command line, and its help.

use std::path::PathBuf;

use byteflip::Endian;
use clap::{
    Args, Parser, Subcommand, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};

const LAYOUT_HELP: &str = "Fields of one record, such as 'id:u16 position:f32[3]', or @FILE";

/// Convert, read and edit binary assets in either byte order
#[derive(Parser)]
#[command(
    name = "byteflip",
    version,
    after_help = "\
Examples:
  byteflip swap u16 game.v64 -o game.z64
  byteflip dump 'x:i32 y:i32 z:i32 pad[4]' TRACK.TRV --from big
  byteflip pack @face.layout faces.csv --to little -o faces.bin
  byteflip wipeout export WIPEOUT -o pictures

Layouts:
  Fields are [name:]type[[count]], separated by spaces or commas.
  u8 u16 u24 u32 u48 u64 u128   unsigned integers; i8 to i128 are signed
  f32 f64                       floats
  pad[4] str[16]                padding and text, which never move
  (u16 u8 u8)[4]                a group, packed like the record itself
  c(u8 u32 u16)                 a group padded as in C
  @FILE                         a layout in a file, with # comments

Exit status:
  0 done, 1 bad data or I/O, 2 bad usage"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Reverse the byte order of every field of every record
    Swap(Swap),
    /// Print records as a table, JSON or CSV
    Dump(Dump),
    /// Turn JSON or CSV, as dump writes it, back into records
    Pack(Pack),
    /// Print the offsets and the size of a layout
    #[command(after_help = "Examples:\n  byteflip layout 'c(kind:u8 length:u32 flags:u16)'")]
    Layout {
        #[arg(help = LAYOUT_HELP)]
        layout: String,
    },
    /// Show, check, convert and export the asset files of wipEout
    #[command(subcommand)]
    Wipeout(crate::wipeout::Command),
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  byteflip completions bash > ~/.local/share/bash-completion/completions/byteflip")]
    Completions {
        /// The shell that will run it
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    #[command(after_help = "Examples:\n  byteflip man | man -l -")]
    Man,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  byteflip swap u32 words.bin --in-place
  byteflip swap i24 sound.raw --skip 0x40 --count 48000 -o out.raw
  byteflip swap @mesh.layout mesh.bin --from little --to big -o console/mesh.bin
  byteflip swap 'str[4] n:u32' model.bin --from big --then n 'f32[3]' --then rest u16 -o out.bin")]
pub struct Swap {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub destination: Destination,
    /// Replace FILE with the result
    #[arg(long, requires = "file", conflicts_with = "output")]
    pub in_place: bool,
    #[command(flatten)]
    pub selection: Selection,
    /// The byte order of the input
    #[arg(long, value_name = "ORDER", value_parser = order(), ignore_case = true)]
    pub from: Option<Endian>,
    /// The byte order of the output; if it equals --from, the input is checked and copied
    #[arg(long, value_name = "ORDER", value_parser = order(), ignore_case = true, requires = "from")]
    pub to: Option<Endian>,
    /// Make the first layout a header, and add an array after it (repeatable). COUNT is a number,
    /// `rest`, or the name of a field in the header or in an earlier `--then 1`
    #[arg(long, num_args = 2, value_names = ["COUNT", "LAYOUT"], conflicts_with = "count")]
    pub then: Vec<String>,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  byteflip dump 'u32[4]' firmware.bin --from little --skip 4KiB --count 8 --hex
  byteflip dump @face.layout TRACK.TRF --from big --format csv -o faces.csv")]
pub struct Dump {
    #[command(flatten)]
    pub source: Source,
    /// The byte order of the input
    #[arg(long, value_name = "ORDER", value_parser = order(), ignore_case = true)]
    pub from: Endian,
    /// What to print
    #[arg(long, value_enum, default_value_t = DumpFormat::Table, ignore_case = true)]
    pub format: DumpFormat,
    /// Show the table's integers in hexadecimal, negative ones in two's complement
    #[arg(long)]
    pub hex: bool,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  byteflip pack @face.layout faces.csv --to big -o TRACK.TRF
  echo '[{\"id\": 7, \"name\": \"ship\"}]' | byteflip pack 'id:u16 name:str[8]' --to big -o ship.bin")]
pub struct Pack {
    #[command(flatten)]
    pub source: Source,
    /// The byte order of the output
    #[arg(long, value_name = "ORDER", value_parser = order(), ignore_case = true)]
    pub to: Endian,
    /// What the input is [default: json if it begins with `[` or `{` or is named *.json, else csv]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<PackFormat>,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Source {
    #[arg(help = LAYOUT_HELP)]
    pub layout: String,
    /// The input; none, or `-`, is standard input
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Destination {
    /// Write to this file, whole or not at all, and not to standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Selection {
    /// Bytes before the first record, such as 64, 0x40 or 4KiB
    #[arg(long, value_name = "BYTES", value_parser = parse_amount, default_value_t = 0)]
    pub skip: u64,
    /// Stop after this many records [default: at the end of the input]
    #[arg(long, value_name = "RECORDS", value_parser = parse_amount)]
    pub count: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DumpFormat {
    Table,
    Json,
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PackFormat {
    Json,
    Csv,
}

pub fn order() -> impl TypedValueParser<Value = Endian> {
    PossibleValuesParser::new(["big", "little"]).map(|name| {
        if name.eq_ignore_ascii_case("big") {
            Endian::Big
        } else {
            Endian::Little
        }
    })
}

/// A number in decimal or hexadecimal. Suffixes mean what they do to `dd`: `K` and `KiB` are 1024,
/// and `KB` is 1000.
pub fn parse_amount(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a whole number below 2^64, such as 64, 0x40 or 4KiB";
    let text = text.trim().to_ascii_lowercase();
    if let Some(digits) = text.strip_prefix("0x") {
        return u64::from_str_radix(digits, 16).map_err(|_| EXPECTED);
    }
    let digits = text.trim_end_matches(char::is_alphabetic);
    let factor = match &text.as_bytes()[digits.len()..] {
        [] => 1,
        [prefix, unit @ ..] => {
            let power = (1..).zip(b"kmgt").find(|(_, known)| *known == prefix);
            match (power, unit) {
                (Some((power, _)), b"" | b"ib") => 1024_u64.pow(power),
                (Some((power, _)), b"b") => 1000_u64.pow(power),
                _ => return Err(EXPECTED),
            }
        }
    };
    let number: u64 = digits.trim_end().parse().map_err(|_| EXPECTED)?;
    number.checked_mul(factor).ok_or(EXPECTED)
}
