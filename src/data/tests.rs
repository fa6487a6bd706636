//! Packs that are damaged, too large, or made to do harm; and writing.

use std::io::{Cursor, Write};
use std::sync::Arc;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Data, DataFile, Pack};

fn zip_of(manifest: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in [("dotdelve-pack.json", manifest.as_bytes()), ("a.ron", b"a")].iter().chain(files) {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const MANIFEST: &str = r#"{"version": 1, "main": "a.ron"}"#;

fn open(zip: &[u8]) -> Result<Pack, String> {
    Pack::from_zip("p", Cursor::new(zip))
}

#[test]
fn a_pack_comes_back_as_it_was_written() {
    let pack = open(&zip_of(MANIFEST, &[("art/éel one.png", b"b")])).unwrap();
    assert_eq!(open(&pack.to_zip().unwrap()).unwrap(), pack);
    assert_eq!(pack.files.len(), 2);
}

#[test]
fn a_path_that_could_lead_outside_or_clash_is_refused() {
    for path in ["../x", "/etc/x", "b/../../x", "C:/x", "b\\..\\x", "b//x", "\u{1b}[31m", "NUL.txt", "b/com1", "x."] {
        let why = open(&zip_of(MANIFEST, &[(path, b"")])).unwrap_err();
        assert!(why.contains("leads outside") && !why.contains('\u{1b}'), "{path}: {why}");
    }
    for path in ["A.ron", "a.ron/b"] {
        assert!(open(&zip_of(MANIFEST, &[(path, b"")])).unwrap_err().contains("names two things"), "{path}");
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("a.ron", "../secret", SimpleFileOptions::default()).unwrap();
    assert!(open(&zip.finish().unwrap().into_inner()).unwrap_err().contains("is a link"));
}

#[test]
fn each_limit_is_named() {
    let (zeros, names) = (vec![0; (4 << 20) + 1], (0..1000).map(|number| number.to_string()).collect::<Vec<_>>());
    let files = |count, size| names[..count].iter().map(|name| (name.as_str(), &zeros[..size])).collect::<Vec<_>>();
    assert!(open(&zip_of(MANIFEST, &files(999, 0))).is_ok());
    for (zip, limit) in [
        (zip_of(MANIFEST, &files(1000, 0)), "1,000 files"),
        (zip_of(MANIFEST, &files(1, zeros.len())), "4 MiB"),
        (zip_of(MANIFEST, &files(9, 4 << 20)), "32 MiB"),
        (zip_of(r#"{"version": 2}"#, &[]), "version 2"),
        (zip_of(r#"{"version": 1, "main": "b.ron"}"#, &[]), "lacks its main file"),
    ] {
        let why = open(&zip).unwrap_err();
        assert!(why.contains(limit), "{why}");
    }
}

#[test]
fn a_pack_that_is_cut_short_or_altered_never_gives_other_contents() {
    let zip = zip_of(MANIFEST, &[("b.ron", b"some text, some text, some text")]);
    let whole = open(&zip).unwrap();
    for at in 0..zip.len() {
        assert!(open(&zip[..at]).is_err(), "cut at {at}");
        let mut altered = zip.clone();
        altered[at] ^= 0x10;
        let files = open(&altered).map(|pack| pack.files).unwrap_or_default();
        assert!(files.values().all(|bytes| whole.files.values().any(|own| own == bytes)), "altered at {at}");
    }
}

#[test]
fn a_pack_reads_nothing_outside_itself() {
    let folder = tempfile::tempdir().unwrap();
    let secret = folder.path().join("secret.ron");
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    std::fs::write(&secret, "secret").unwrap();
    let data = Data::in_folder(folder.path().to_owned());
    let from = DataFile::Packed(Arc::new(open(&zip_of(MANIFEST, &[])).unwrap()), "a.ron".to_owned());
    for path in ["../secret.ron", "..\\secret.ron", "x/../../secret.ron", secret.to_str().unwrap()] {
        assert!(!data.locate_included(&from, path).exists(), "{path}");
        assert_eq!(data.locate_floor(&from, path.trim_end_matches(".ron")), None, "{path}");
    }
    assert!(data.locate_included(&from, "x/../a.ron").exists());
    assert!(data.locate_included(&from, "shared/cycles.ron").exists());
}

#[test]
fn a_file_is_replaced_while_it_is_open_elsewhere_and_no_draft_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    std::fs::write(&path, "old").unwrap();
    let _open = std::fs::File::open(&path).unwrap();
    super::write_whole(&path, b"new").unwrap();
    assert_eq!((std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"new".to_vec(), 1));
}
