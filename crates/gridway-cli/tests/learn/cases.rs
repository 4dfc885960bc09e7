use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::{Outcome, answer_of, finish, gridway};

fn cases(flags: &str, folder: &Path) -> Outcome {
    finish(gridway(&format!("cases boj-1149 --count 12 {flags} -o")).arg(folder), "")
}

fn contents(folder: &Path) -> BTreeMap<String, String> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let read = |path| fs::read_to_string(path).unwrap();
    files.map(|file| (file.file_name().into_string().unwrap(), read(file.path()))).collect()
}

#[test]
fn each_input_has_its_answer_beside_it() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new/test");
    cases("", &folder).with_status(0).says(&["Wrote 12 inputs (N = 2 to 1000)"]);
    let files = contents(&folder);
    assert_eq!(files.len(), 24);
    for (name, input) in files.iter().step_by(2) {
        let output = &files[&format!("{}.out", name.strip_suffix(".in").unwrap())];
        assert_eq!(*output, answer_of("solver.py boj-1149", input) + "\n", "{name}");
    }
}

#[test]
fn the_seed_decides_the_inputs() {
    let written = |flags| {
        let folder = tempfile::tempdir().unwrap();
        cases(flags, folder.path()).with_status(0);
        contents(folder.path())
    };
    assert_eq!(written("--seed 5"), written("--seed 5"));
    assert_ne!(written("--seed 5"), written("--seed 6"));
}

#[test]
fn nothing_is_overwritten_unasked() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    cases("", folder).with_status(0);
    let mut files = contents(folder);
    let (last, answer) = files.pop_last().unwrap();
    files.keys().for_each(|name| fs::remove_file(folder.join(name)).unwrap());
    fs::write(folder.join(&last), "mine").unwrap();

    cases("", folder).refuses("already exists, so nothing was written");
    assert_eq!(contents(folder), BTreeMap::from([(last.clone(), "mine".to_owned())]));
    cases("--force", folder).with_status(0);
    assert_eq!(contents(folder)[&last], answer);
}
