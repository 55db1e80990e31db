//! Shell completions and the manual page, both made from the command line's definition.

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use crate::{args::Cli, stream::Output};

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "byteflip", &mut script);
    Output::print(&script)
}

/// One page for all commands, so that there is one file to install.
pub fn man_page() -> Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    let mut sections = Roff::new();
    add_help(&mut sections, "DESCRIPTION", &mut command);
    sections.to_writer(&mut page)?;
    Output::print(&page)
}

fn add_help(page: &mut Roff, heading: &str, command: &mut Command) {
    page.control("SH", [heading]).control("nf", []);
    for line in command.render_long_help().to_string().lines() {
        page.text([roman(line)]);
    }
    page.control("fi", []);
    for subcommand in command.get_subcommands_mut() {
        let heading = subcommand.get_bin_name().unwrap_or_default().to_uppercase();
        add_help(page, &heading, subcommand);
    }
}
