//! The command line's grammar.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::campaign::Recording;
use crate::data::built_in_levels;
use crate::export::Scale;

/// A turn-based dungeon game and its workshop, where every dungeon is proved winnable.
#[derive(Parser)]
#[command(name = "dotdelve", version, after_help = after_help())]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    /// Read the catalog, art and built-in levels from this folder's assets/, levels/ and campaigns/, where it has them
    #[arg(long, global = true, value_name = "FOLDER", value_parser = folder)]
    pub data: Option<PathBuf>,
    /// Keep the save and the recordings in this folder instead of the system's data folder
    #[arg(long, global = true, value_name = "FOLDER")]
    pub saves: Option<PathBuf>,
}

fn after_help() -> String {
    let levels: Vec<&str> = built_in_levels().collect();
    format!(
        "LEVEL is a file, or a built-in level: {}.\nA campaign will do too: its file, `campaign` or `endless`. So will a pack.\n\nExample:\n  dotdelve workshop four-stages",
        levels.join(", ")
    )
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Play a new campaign, `endless`, or a level that is rebuilt each time its file is saved
    #[command(after_help = "Example:\n  dotdelve play my-level.ron --seed 7")]
    Play(PlayArguments),
    /// Watch a level being built step by step, again on each save
    #[command(after_help = "Example:\n  dotdelve workshop my-level.ron")]
    Workshop(WindowArguments),
    /// Write a short commented level to start from
    #[command(after_help = "Example:\n  dotdelve new my-level.ron")]
    New {
        /// The file to write, or with --pack the folder; nothing is overwritten
        file: PathBuf,
        /// Write a small campaign with a monster and a sprite of its own
        #[arg(long)]
        pack: bool,
    },
    /// Check a campaign or a level, and write it with all that it uses as one file
    #[command(after_help = "Example:\n  dotdelve pack campaign.ron --output shore.dotdelve")]
    Pack {
        /// A campaign or a level
        #[arg(value_name = "CAMPAIGN")]
        level: PathBuf,
        /// The pack to write
        #[arg(long, value_name = "NAME.dotdelve")]
        output: PathBuf,
        /// The seeds on which each level must pass
        #[arg(long, value_name = "A..B", default_value = "0..100", value_parser = seeds)]
        seeds: Seeds,
    },
    /// Write out the files of a pack, or of what is built in
    #[command(after_help = "Example:\n  dotdelve unpack campaign --output my-campaign")]
    Unpack {
        /// A pack, a built-in level or campaign, or `catalog`, `art`, `sounds`, `music` or all the `data`
        name: PathBuf,
        /// The folder to write into; nothing is overwritten
        #[arg(long, value_name = "FOLDER")]
        output: PathBuf,
    },
    /// Lay levels, libraries, campaigns and catalogs out in one style
    #[command(after_help = "Example:\n  dotdelve fmt my-level.ron")]
    Fmt {
        /// The files to rewrite
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Write nothing, but name each file that would change, and fail if any would
        #[arg(long)]
        check: bool,
    },
    /// Serve an editor: mistakes, completion and the rest, on standard input and output
    #[command(after_help = "Example, as an editor's command for .ron files:\n  dotdelve lsp")]
    Lsp {
        /// Some editors add this; there is no other way
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Read, build and prove levels, as far as the first seed that fails
    #[command(after_help = "Example:\n  dotdelve check my-level.ron --seeds 0..1000")]
    Check {
        /// Level files, or names of built-in levels
        #[arg(required = true, value_name = "LEVEL")]
        levels: Vec<PathBuf>,
        /// The seeds to try; 0..100 is a hundred of them
        #[arg(long, alias = "seed", value_name = "A..B", default_value = "0..100", value_parser = seeds)]
        seeds: Seeds,
        #[command(flatten)]
        depth: Depth,
        /// Fail on a warning too
        #[arg(long)]
        deny_warnings: bool,
    },
    /// Build and prove a dungeon, and print it
    #[command(after_help = "Example:\n  dotdelve build my-level.ron --seed 7 --format json")]
    Build(BuildArguments),
    /// Build and prove many seeds, and give their failures and figures
    #[command(after_help = "Example:\n  dotdelve survey my-level.ron --seeds 0..10000")]
    Survey(SurveyArguments),
    /// Let a bot play one floor of a level, or the campaign, through the real rules
    #[command(after_help = "Example:\n  dotdelve bot four-stages --seeds 0..100 --peaceful")]
    Bot(BotArguments),
    /// Watch a recorded game
    #[command(after_help = "Example:\n  dotdelve replay game.jsonl --verify")]
    Replay {
        /// A file from the recordings/ folder beside the save
        file: PathBuf,
        /// Check with no window that it plays out as it was recorded
        #[arg(long)]
        verify: bool,
        /// The level, campaign or pack that it was played in, if that adds kinds of its own
        #[arg(long, value_name = "LEVEL")]
        of: Option<PathBuf>,
    },
    /// Print every word that levels, libraries, campaigns, catalogs, sounds and music can hold
    #[command(after_help = "Example:\n  dotdelve reference > reference.md")]
    Reference,
    /// Print a script that makes a shell complete dotdelve's commands
    #[command(
        after_help = "Example:\n  dotdelve completions bash > ~/.local/share/bash-completion/completions/dotdelve"
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct BotArguments {
    /// A level or campaign file, or the name of a built-in one; the campaign if left out
    pub level: Option<PathBuf>,
    /// The seeds to play; 0..100 is a hundred of them
    #[arg(long, alias = "seed", value_name = "A..B", default_value = "0..100", value_parser = seeds)]
    pub seeds: Seeds,
    /// Nothing hurts Dot
    #[arg(long)]
    pub peaceful: bool,
    /// Only walk at enemies, and use nothing
    #[arg(long)]
    pub naive: bool,
    /// The kit to start with; if left out, each seed takes the next in turn
    #[arg(long, value_name = "NAME")]
    pub kit: Option<String>,
    /// A summary, or one JSON object a game
    #[arg(long, value_enum, default_value_t = FiguresFormat::Text)]
    pub format: FiguresFormat,
    #[command(flatten)]
    pub depth: Depth,
}

#[derive(Args, Clone, Copy)]
pub(super) struct Depth {
    /// The floor's depth, as DepthAtLeast and Grows see it; of a campaign, which floor
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub depth: u32,
}

#[derive(Args)]
pub(super) struct WindowArguments {
    /// A level file, or the name of a built-in level
    pub level: Option<PathBuf>,
    /// The seed; a fresh one if left out
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub depth: Depth,
}

#[derive(Args)]
pub(super) struct PlayArguments {
    #[command(flatten)]
    pub window: WindowArguments,
    /// The kit to start with; the first if left out
    #[arg(long, value_name = "NAME")]
    pub kit: Option<String>,
    /// Take today's seed, which is the same for everybody
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
}

#[derive(Args)]
pub(super) struct BuildArguments {
    /// A level file, or the name of a built-in level
    pub level: PathBuf,
    /// The seed; a fresh one if left out
    #[arg(long, value_name = "N", conflicts_with = "seeds")]
    pub seed: Option<u64>,
    /// Build each of these seeds; 0..100 is a hundred of them. As a PNG, they make a contact sheet
    #[arg(long, value_name = "A..B", value_parser = seeds)]
    pub seeds: Option<Seeds>,
    /// Stop after K steps, with no proof
    #[arg(long, value_name = "K")]
    pub until_step: Option<usize>,
    /// Add a way to win, step by step
    #[arg(long, conflicts_with = "until_step")]
    pub solution: bool,
    /// How to write the dungeon
    #[arg(long, value_enum, default_value_t = DungeonFormat::Text)]
    pub format: DungeonFormat,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The size of a PNG or GIF: 1 is 16 pixels a cell, 2 is twice that, and 0.5 half
    #[arg(long, value_name = "N")]
    pub scale: Option<Scale>,
    /// Show only the dug part of the map in a PNG or GIF
    #[arg(long)]
    pub crop: bool,
    #[command(flatten)]
    pub depth: Depth,
}

#[derive(Args)]
pub(super) struct SurveyArguments {
    /// A level file, or the name of a built-in level
    pub level: PathBuf,
    /// The seeds to build; 0..1000 is a thousand of them
    #[arg(long, alias = "seed", value_name = "A..B", default_value = "0..1000", value_parser = seeds)]
    pub seeds: Seeds,
    /// How to write the figures
    #[arg(long, value_enum, default_value_t = FiguresFormat::Text)]
    pub format: FiguresFormat,
    #[command(flatten)]
    pub depth: Depth,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub(super) enum DungeonFormat {
    /// A map in letters
    Text,
    /// One object a line, one line a seed
    Json,
    /// A picture in the game's art
    Png,
    /// The build, step by step, as an animation
    Gif,
    /// A map for the Tiled editor (.tmj), with its tiles beside it
    Tiled,
}

impl DungeonFormat {
    pub fn is_picture(self) -> bool {
        !matches!(self, Self::Text | Self::Json)
    }
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub(super) enum FiguresFormat {
    Text,
    Json,
}

/// Never empty.
pub(super) type Seeds = RangeInclusive<u64>;

pub(super) fn count(seeds: &Seeds) -> u64 {
    (seeds.end() - seeds.start()).saturating_add(1)
}

fn seeds(text: &str) -> Result<Seeds, String> {
    let number = |text: &str| {
        text.trim().parse::<u64>().map_err(|_| "write the seeds as `0..100`, `0..=99` or one number".to_owned())
    };
    let (first, last) = match text.split_once("..") {
        None => (number(text)?, Some(number(text)?)),
        Some((first, last)) => match last.strip_prefix('=') {
            Some(last) => (number(first)?, Some(number(last)?)),
            None => (number(first)?, number(last)?.checked_sub(1)),
        },
    };
    last.filter(|&last| first <= last)
        .map(|last| first..=last)
        .ok_or_else(|| "this range holds no seed: `0..100` is 0 to 99".to_owned())
}

fn folder(text: &str) -> Result<PathBuf, String> {
    let folder = PathBuf::from(text);
    let has_data = ["assets", "levels", "campaigns"].iter().any(|name| folder.join(name).is_dir());
    if has_data { Ok(folder) } else { Err("it has no assets/, levels/ or campaigns/ folder".to_owned()) }
}

/// What the window opens on.
pub(super) enum Opening {
    /// The title screen.
    Resume,
    Play(PlayArguments),
    Workshop(WindowArguments),
    Replay(Recording),
}
