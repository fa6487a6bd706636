//! The font. For scripts that it lacks, Bevy falls back on the system's.

use bevy::prelude::*;

/// Bevy's own font has only ASCII, and levels may be named in any script. Errors need even widths.
pub(super) fn load(mut fonts: ResMut<Assets<Font>>) -> Result {
    Ok(fonts.insert(AssetId::default(), Font::from_bytes(dejavu::sans_mono::regular().to_vec()))?)
}
