//! Expected values come from the fixtures: `little/` and `expected.json`.

use std::{fs, io::Cursor};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, project_path};

/// `big` and `bad` as among the fixtures, and in `little` what converting `big` must give.
fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    let copy =
        r#"cp -R "$FIXTURES"/big "$FIXTURES"/bad .; cp -R big little; cp -R "$FIXTURES"/little ."#;
    sandbox.run(copy).bytes();
    sandbox
}

fn expected(file: &str) -> Value {
    let all: Value =
        serde_json::from_slice(&fs::read(project_path("tests/fixtures/expected.json")).unwrap())
            .unwrap();
    all[file].clone()
}

fn patch(sandbox: &Sandbox, file: &str, offset: usize, bytes: &[u8]) {
    let mut content = sandbox.read(file);
    content[offset..][..bytes.len()].copy_from_slice(bytes);
    sandbox.write(file, content);
}

/// The width and the RGBA rows.
fn pixels(sandbox: &Sandbox, file: &str) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(sandbox.read(file)))
        .read_info()
        .unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut rgba).unwrap().width as usize, rgba)
}

#[test]
fn show_gives_the_values_in_either_order() {
    let sandbox = game();
    let show = |file: &str| -> Vec<Value> {
        let big = sandbox
            .run(&format!("byteflip wipeout show big/{file} --format json"))
            .text();
        assert_eq!(
            sandbox
                .run(&format!(
                    "byteflip wipeout show little/{file} --format json --from little"
                ))
                .text(),
            big
        );
        serde_json::from_str(&big).unwrap()
    };
    let (tiles, ttf) = (show("TRACK01/LIBRARY.TTF"), expected("TRACK01/LIBRARY.TTF"));
    for (tile, known) in [(&tiles[0], &ttf["first"]), (&tiles[21], &ttf["last"])] {
        assert_eq!(
            *tile,
            json!({"tex16": known["near"], "tex4": known["med"], "tex1": [known["far"]]})
        );
    }
    for (file, key) in [
        ("TRACK.TRV", "records"),
        ("TRACK.TRF", "records"),
        ("TRACK.TRS", "records"),
        ("TRACK.VEW", "runs"),
        ("LIBRARY.CMP", "members"),
    ] {
        let file = format!("TRACK01/{file}");
        assert_eq!(show(&file).len(), expected(&file)[key], "{file}");
    }
    let coordinates = sandbox
        .run("od -An -v --endian=big -t d4 big/TRACK01/TRACK.TRV")
        .text();
    for (vertex, line) in show("TRACK01/TRACK.TRV").iter().zip(coordinates.lines()) {
        let position: Vec<i64> = line
            .split_whitespace()
            .take(3)
            .map(|it| it.parse().unwrap())
            .collect();
        assert_eq!(*vertex, json!({"position": position}));
    }
    let objects = show("TRACK01/SCENE.PRM");
    for part in ["vertices", "normals", "primitives"] {
        let count: usize = objects
            .iter()
            .map(|object| object[part].as_array().unwrap().len())
            .sum();
        assert_eq!(count, expected("TRACK01/SCENE.PRM")[part]);
    }
    let tables = sandbox
        .run("byteflip wipeout show big/TRACK01/SCENE.PRM")
        .text();
    assert_eq!(
        tables.matches("Primitives of object").count(),
        objects.len()
    );
}

#[test]
fn show_keeps_a_name_from_the_terminal_and_refuses_other_files() {
    let sandbox = game();
    patch(&sandbox, "big/TRACK01/SCENE.PRM", 0, b"\x1b[2J\xff\0");
    assert!(
        sandbox
            .run("byteflip wipeout show big/TRACK01/SCENE.PRM")
            .text()
            .contains(r"\x1b[2J\xff")
    );
    sandbox
        .run("byteflip wipeout show big/TRACK01/SCENE.TEX")
        .fails(1, "none of wipEout's binary formats");
    sandbox
        .run("byteflip wipeout show bad/FONT.TTF")
        .fails(1, "bad/FONT.TTF: this is a TrueType");
    sandbox
        .run("byteflip wipeout show none.trv")
        .fails(1, "none.trv: No such file");
    sandbox
        .run("byteflip wipeout show little/TRACK01/TRACK.TRV")
        .fails(1, "--from little");
}

#[test]
fn check_lists_every_bad_file() {
    let sandbox = game();
    let ran = sandbox
        .run("byteflip wipeout check big bad")
        .fails(1, "9 of 22 files");
    let listing = String::from_utf8(ran.stdout).unwrap();
    let listed: Vec<_> = listing
        .lines()
        .map(|line| &line["bad/".len()..line.find(':').unwrap()])
        .collect();
    assert_eq!(listed, sandbox.files("bad"));
    let without = "byteflip wipeout check . --exclude little --exclude 'bad/*.[ct]??' --exclude '*9.prm' --exclude cut.prm";
    assert_eq!(sandbox.run(without).text(), "13 checked, none bad\n");
    for (path, message) in [
        ("none", "No such file"),
        ("empty", "no wipEout files"),
        ("big/TRACK01/SCENE.TEX", "none of"),
    ] {
        let ran = sandbox
            .run(&format!("mkdir -p empty; byteflip wipeout check {path}"))
            .fails(1, "1 of 1");
        assert!(String::from_utf8_lossy(&ran.stdout).contains(message));
    }
    sandbox
        .run("byteflip wipeout check big --exclude '['")
        .fails(2, "unclosed");
}

#[test]
fn check_follows_references_in_any_letter_case() {
    let sandbox = game();
    patch(
        &sandbox,
        "big/TRACK01/LIBRARY.TTF",
        42 + 40,
        &275_u16.to_be_bytes(),
    );
    patch(
        &sandbox,
        "big/TRACK01/TRACK.TRF",
        2 * 20,
        &192_u16.to_be_bytes(),
    );
    let rearrange = "cd big/TRACK01; mv LIBRARY.CMP library.cmp; mv TRACK.TRV Track.trv; truncate -s -4 TRACK.VEW";
    sandbox
        .run(&format!(r"{rearrange}; printf '\0\0\0\0\0\0' > SCENE.CMP"))
        .bytes();
    let listing = String::from_utf8(
        sandbox
            .run("byteflip wipeout check big")
            .fails(1, "5 of 13")
            .stdout,
    )
    .unwrap();
    for line in [
        "big/TRACK01/LIBRARY.TTF: record 1, field tex1: there is no member 275",
        "big/TRACK01/TRACK.TRF: record 2, field vertices: there is no vertex 192",
        "big/TRACK01/TRACK.VEW: section 47 has a view list",
        "field texture: there is no member",
    ] {
        assert!(listing.contains(line), "{listing}");
    }
    sandbox
        .run("cd big/TRACK01; byteflip wipeout check TRACK.TRF")
        .fails(1, "1 of 1");
}

#[test]
fn convert_mirrors_a_folder_there_and_back() {
    let sandbox = game();
    sandbox.run("for order in big little; do mkdir $order/EMPTY; echo notes > $order/READ.ME; mv $order/TRACK01/TRACK.TRS $order/TRACK01/track.trs; done").bytes();
    for script in [
        "byteflip wipeout convert big --to little -o out; diff -r out little",
        "byteflip wipeout convert out --from little --to big -o out; diff -r out big",
        "byteflip wipeout convert big --to big -o same; diff -r same big",
        "for run in 1 2; do byteflip wipeout convert out --to little -o out/pc; done; diff -r out/pc little",
        "byteflip wipeout convert big/TRACK01/SCENE.PRM --to little -o - | cmp - little/TRACK01/SCENE.PRM",
        "byteflip wipeout convert big/TRACK01/TRACK.VEW --to little -o .; cmp TRACK.VEW little/TRACK01/TRACK.VEW",
    ] {
        sandbox.run(script).bytes();
    }
}

#[test]
fn convert_leaves_out_bad_files_and_swaps_nothing_twice() {
    let sandbox = game();
    sandbox
        .run("cp -R bad big/BAD; mkfifo big/BAD/pipe; ln -s .. big/BAD/up")
        .bytes();
    let ran = sandbox
        .run("byteflip wipeout convert big --to little -o out")
        .fails(1, "11 of 25 files were left out");
    assert!(
        sandbox
            .files("bad")
            .iter()
            .all(|name| ran.stderr.contains(&format!("big/BAD/{name}: ")))
    );
    sandbox.run("rmdir out/BAD; diff -r out little").bytes();
    sandbox
        .run("byteflip wipeout convert big --to little -o out --exclude bad/; diff -r out little")
        .bytes();

    for to in ["little", "big"] {
        sandbox
            .run(&format!("byteflip wipeout convert out --to {to} -o out"))
            .fails(1, "6 of 14 files were left out");
    }
    sandbox.run("diff -r out little").bytes();
    sandbox
        .run("byteflip wipeout convert bad/CUT.TTF --to little -o cut")
        .fails(1, "left over");
    sandbox
        .run("byteflip wipeout convert none --to little -o cut")
        .fails(1, "none: No such file");
    assert!(!sandbox.path("cut").exists());
}

#[test]
fn export_writes_the_expected_pixels() {
    let sandbox = game();
    let ran = sandbox.run(
        "mv big/TRACK01/LIBRARY.CMP big/TRACK01/library.cmp; byteflip wipeout export big -o out",
    );
    ran.fails(0, "SCENE.CMP: member 2 is empty");
    let files = sandbox.files("out");
    assert_eq!(files.len(), 5 + 275 + 2 + 22 * 3 + 1);
    let hash = |start: &str, end: &str| {
        let chosen = files
            .iter()
            .filter(|file| file.starts_with(start) && file.ends_with(end));
        hex::encode(Sha256::digest(
            chosen
                .flat_map(|file| pixels(&sandbox, &format!("out/{file}")).1)
                .collect::<Vec<_>>(),
        ))
    };
    for name in ["BPP4", "BPP8", "BPP16", "BPP24", "PALETTES"] {
        assert_eq!(
            hash("TEXTURES/", &format!("/{name}.png")),
            expected(&format!("TEXTURES/{name}.TIM"))["rgba_sha256"]
        );
    }
    assert_eq!(
        hash("TRACK01/library/", ""),
        expected("TRACK01/LIBRARY.CMP")["rgba_sha256"]
    );
    assert_eq!(
        hash("TRACK01/SCENE/", ""),
        expected("TRACK01/SCENE.CMP")["rgba_sha256"]
    );
    for (level, key) in [
        ("near", "near_sha256"),
        ("medium", "med_sha256"),
        ("far", "far_sha256"),
    ] {
        assert_eq!(
            hash("TRACK01/LIBRARY-tiles/", &format!("{level}.png")),
            expected("TRACK01/LIBRARY.TTF")[key]
        );
    }

    // The last tile is the fourth of the fourth row.
    let (width, sheet) = pixels(&sandbox, "out/TRACK01/LIBRARY-sheet.png");
    let rows = sheet.chunks(4 * width).skip(8 + 3 * 136).take(128);
    let cell: Vec<u8> = rows
        .flat_map(|row| &row[4 * (8 + 3 * 204)..][..4 * 128])
        .copied()
        .collect();
    assert!(cell == pixels(&sandbox, "out/TRACK01/LIBRARY-tiles/21-near.png").1);
}

#[test]
fn export_leaves_out_bad_files() {
    let sandbox = game();
    sandbox
        .run("cp big/TEXTURES/BPP4.TIM bad; byteflip wipeout export bad -o out")
        .fails(1, "6 of 7 files were left out");
    assert_eq!(sandbox.files("out"), ["BPP4.png"]);
    sandbox
        .run("byteflip wipeout export little/TRACK01/LIBRARY.TTF --from little -o tiles")
        .bytes();
    assert_eq!(sandbox.files("tiles").len(), 22 * 3 + 1);

    patch(
        &sandbox,
        "big/TRACK01/LIBRARY.TTF",
        21 * 42,
        &275_u16.to_be_bytes(),
    );
    let export = "byteflip wipeout export big/TRACK01/LIBRARY.TTF -o none";
    sandbox
        .run(export)
        .fails(1, "tile 21, near: there is no member 275");
    sandbox
        .run(&format!("rm big/TRACK01/LIBRARY.CMP; {export}"))
        .fails(1, "LIBRARY.CMP, which is not beside it");
    sandbox
        .run("byteflip wipeout export big/TRACK01/TRACK.TRV -o none")
        .fails(1, "nothing to export");
    assert!(!sandbox.path("none").exists());
}

#[test]
fn a_mistaken_folder_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::with("TRACK.TRF;1", [0; 20]);
    sandbox
        .run("byteflip wipeout convert . --to little -o out")
        .fails(1, "there are no wipEout files here");
    for command in ["convert --to little", "export"] {
        sandbox
            .run(&format!(
                r#"byteflip wipeout {command} "$FIXTURES"/big -o -"#
            ))
            .fails(2, "a folder cannot go to standard output");
    }
    assert_eq!(sandbox.files(""), ["TRACK.TRF;1"]);
}
