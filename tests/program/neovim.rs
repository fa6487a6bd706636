//! The language server under a real editor, set up by the very lines that the manual gives.

use std::fs;
use std::process::Command;

use tempfile::tempdir;

use super::{Ran, checkout, run};

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Neovim on the PATH")]
fn neovim_shows_mends_completes_renames_and_formats() {
    let home = tempdir().unwrap();
    let folder = home.path().join("a/b");
    fs::create_dir_all(&folder).unwrap();
    assert_eq!(run(&folder, &["new", "my mod", "--pack"]).status, 0);
    let manual = fs::read_to_string(checkout("docs/editors.md")).unwrap();
    let setup = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    fs::write(home.path().join("init.lua"), setup).unwrap();

    let program = std::path::Path::new(env!("CARGO_BIN_EXE_dotdelve")).parent().unwrap().to_owned();
    let path =
        std::env::join_paths([program].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())));
    let mut neovim = Command::new("nvim");
    neovim.current_dir(folder.join("my mod")).env("PATH", path.unwrap()).env_remove("CARGO_MANIFEST_DIR");
    neovim.envs(["HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"].map(|name| (name, home.path())));
    neovim.args(["--headless", "-n", "-i", "NONE", "-u"]).arg(home.path().join("init.lua"));
    let ran: Ran = neovim
        .arg("-S")
        .arg(checkout("tests/program/neovim.lua"))
        .output()
        .expect("scripts/test installs Neovim")
        .into();
    assert_eq!(ran.status, 0, "{ran:?}");

    assert!(fs::read_to_string(folder.join("my mod/2-grotto.ron")).unwrap().contains("(3, \"Lobster\")"));
    assert_eq!(run(&folder, &["check", "my mod/campaign.ron", "--deny-warnings", "--seeds", "0..5"]).status, 0);
    assert_eq!(run(&folder, &["fmt", "--check", "my mod/1-beach.ron"]).status, 0);
}
