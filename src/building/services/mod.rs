//! What steps are built from: layout, space, routing, joining and placing. Each function takes only what it reads.

pub(super) mod blame;
pub(super) mod detours;
pub(super) mod draws;
pub(super) mod graph;
pub(super) mod ground;
pub(super) mod groups;
pub(super) mod growth;
pub(super) mod hallways;
pub(super) mod joining;
pub(super) mod lanes;
pub(super) mod layout;
pub(super) mod merges;
pub(super) mod offers;
pub(super) mod patches;
pub(super) mod places;
pub(super) mod placing;
pub(super) mod plots;
pub(super) mod routing;
pub(super) mod space;
pub(super) mod stamps;
pub(super) mod zoning;
