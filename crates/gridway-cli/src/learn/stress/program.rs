//! The command that is run: the learner's own, or one that calls their function.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use gridway_learn::harness::{self, JAVA_CLASS, Runtime};
use gridway_learn::{Language, Problem, problems, tr};
use tempfile::TempDir;

use super::advice::{self, PYTHON};
use crate::console;
use crate::error::Error;
use crate::learn::{input, page};

/// The lines of a compiler's complaint that are shown. The first ones hold the cause.
const COMPILER_LINES: usize = 20;
const JAVA_FILE: &str = "Solution.java";

pub struct Program {
    words: Vec<OsString>,
    /// Where Java should look for classes, when it runs in another folder.
    class_path: Option<OsString>,
    caller: Option<Caller>,
}

/// The program that calls a function.
struct Caller {
    /// Holds it for as long as it is needed.
    _folder: TempDir,
    /// What error messages call its source, and what the learner calls theirs.
    names: [String; 2],
    solution_lines: usize,
}

impl Program {
    /// A program that runs elsewhere has the files that its command names spelt out in full.
    pub fn given(words: &[OsString], runs_elsewhere: bool) -> Self {
        let in_full = |(at, word): (usize, &OsString)| {
            let path = Path::new(word);
            // A bare name in the first place is looked for on the PATH.
            let is_file = path.exists() && (at > 0 || path.components().count() > 1);
            path::absolute(path)
                .ok()
                .filter(|_| runs_elsewhere && is_file)
                .map_or_else(|| word.clone(), Into::into)
        };
        let class_path = env::current_dir()
            .ok()
            .filter(|_| runs_elsewhere && env::var_os("CLASSPATH").is_none());
        Self {
            words: words.iter().enumerate().map(in_full).collect(),
            class_path: class_path.map(Into::into),
            caller: None,
        }
    }

    /// Writes a program that calls the function in `file`, and compiles it if its language needs that.
    pub fn calling(file: &Path, problem: &Problem, language: Language) -> Result<Self, Error> {
        let (name, shown) = (&problem.name, file.display().to_string());
        let function = problem.function.as_ref().ok_or_else(|| {
            let others = problems().filter(|problem| problem.function.is_some());
            let others = others.map(|problem| &*problem.name).collect::<Vec<_>>().join(", ");
            Error::Input(tr!(
                language,
                "{name} takes a whole program, so give its command after --, as in `-- {PYTHON} main.py`. --solution is for {others}",
                "{name}에는 완전한 프로그램을 내야 하니 `-- {PYTHON} main.py`처럼 실행 명령을 적으세요. --solution 옵션을 쓰는 문제: {others}",
            ))
        })?;
        let runtime = file.extension().and_then(OsStr::to_str).and_then(Runtime::of_extension).ok_or_else(|| {
            Error::Input(tr!(
                language,
                "{shown}: --solution takes a .py, .js, .cpp or .java file. In another language, read the line of lists from standard input, and give the command after --",
                "{shown}: --solution 옵션에는 .py, .js, .cpp, .java 파일만 쓸 수 있습니다. 다른 언어라면 표준 입력에서 리스트 한 줄을 읽게 하고, -- 뒤에 실행 명령을 적으세요",
            ))
        })?;
        let bytes = fs::read(file).map_err(|error| input::cannot_read(&shown, &error, language))?;
        let (solution, warning) = harness::with_plain_spaces(&decoded(&bytes), language);
        warning.iter().for_each(console::warn);
        let text = harness::program(function, runtime, &solution, &shown);

        let set_up =
            |source| Error::System { action: "set up a run of the program".into(), source };
        let folder = tempfile::Builder::new().prefix("gridway-").tempdir().map_err(set_up)?;
        let source = folder.path().join(match runtime {
            Runtime::Python => "caller.py",
            Runtime::JavaScript => "solution.cjs",
            Runtime::Cpp => "caller.cpp",
            Runtime::Java => JAVA_FILE,
        });
        fs::write(&source, text).map_err(set_up)?;
        let companions =
            harness::java_callers(function).into_iter().filter(|_| runtime == Runtime::Java);
        let mut sources = vec![source.clone()];
        for (name, text) in companions {
            sources.push(folder.path().join(name));
            fs::write(folder.path().join(name), text).map_err(set_up)?;
        }
        let own_name = match runtime {
            Runtime::Java => JAVA_FILE.to_owned(),
            _ => source.display().to_string(),
        };
        let caller = Caller {
            _folder: folder,
            names: [own_name, shown],
            solution_lines: solution.lines().count(),
        };
        let words = build(runtime, &sources, &caller, language)?;
        Ok(Self { words, class_path: None, caller: Some(caller) })
    }

    /// The program's error messages, with the learner's file in place of a temporary one.
    pub fn in_learners_names(&self, errors: String) -> String {
        self.caller.iter().fold(errors, |errors, caller| caller.rename(&errors))
    }

    pub fn solution_lines(&self) -> Option<usize> {
        self.caller.as_ref().map(|caller| caller.solution_lines)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.class_path.iter().map(|path| ("CLASSPATH", path)));
        // There Python writes to a pipe in the code page, and crashes on a letter that it lacks.
        if cfg!(windows) && env::var_os("PYTHONIOENCODING").is_none() {
            command.env("PYTHONIOENCODING", "utf-8");
        }
        command
    }

    pub fn cannot_start(&self, error: &io::Error, language: Language) -> Error {
        match self.caller {
            Some(_) => missing_tool(&self.words[0], error, language),
            None => advice::for_bad_command(Path::new(&self.words[0]), error, language),
        }
    }
}

impl Caller {
    fn rename(&self, errors: &str) -> String {
        errors.replace(&self.names[0], &self.names[1])
    }
}

/// A source file or an error message. On Windows it may be in UTF-16, or in a code page such as CP949.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    // UTF-8 is taken as it is, since decoding also mends dashes and quotes.
    let text = str::from_utf8(bytes).map(Cow::from).or_else(|_| gridway_io::decode_text(bytes));
    text.unwrap_or_else(|_| String::from_utf8_lossy(bytes))
}

/// The words that run the first of `sources`.
fn build(
    runtime: Runtime,
    sources: &[PathBuf],
    caller: &Caller,
    language: Language,
) -> Result<Vec<OsString>, Error> {
    let source = sources[0].as_path();
    let folder = source.parent().expect("it is in a folder");
    let tool = |variable, usual: &str| env::var_os(variable).unwrap_or_else(|| usual.into());
    Ok(match runtime {
        Runtime::Python => vec![tool("PYTHON", PYTHON), source.into()],
        Runtime::JavaScript => vec!["node".into(), source.into()],
        Runtime::Cpp => {
            let program = folder.join("solution").with_extension(env::consts::EXE_EXTENSION);
            let mut compiler = Command::new(tool("CXX", "g++"));
            let flags = env::var("CXXFLAGS").unwrap_or_default();
            compiler
                .args(["-std=c++20", "-O2"])
                // Windows gives a program far less stack than a judge does.
                .args(cfg!(windows).then_some("-Wl,--stack,268435456"))
                .args(flags.split_whitespace())
                .arg("-o")
                .args([&program, source]);
            compile(compiler, caller, language)?;
            vec![program.into()]
        }
        Runtime::Java => {
            let mut compiler = Command::new("javac");
            // Were it to look for sources here, it would take Pair.java for a class with no package.
            compiler
                .args(["-encoding", "UTF-8", "-d", ".", "-sourcepath", "none"])
                .current_dir(folder);
            compiler.args(sources.iter().filter_map(|source| source.file_name()));
            compile(compiler, caller, language)?;
            vec!["java".into(), "-Xss64m".into(), "-cp".into(), folder.into(), JAVA_CLASS.into()]
        }
    })
}

fn compile(mut compiler: Command, caller: &Caller, language: Language) -> Result<(), Error> {
    let output = compiler.stdin(Stdio::null()).output();
    let output = output.map_err(|error| missing_tool(compiler.get_program(), &error, language))?;
    if output.status.success() {
        return Ok(());
    }
    let complaint = caller.rename(&decoded(&output.stderr));
    complaint.lines().take(COMPILER_LINES).for_each(|line| console::note(page::quoted(line)));
    Err(Error::Input(tr!(
        language,
        "the solution does not compile; mend what the compiler says above, and check that the function has the name that its site gives it",
        "컴파일 에러입니다. 위의 메시지를 보고 고치세요. 함수 이름이 문제 사이트의 것과 같은지도 확인하세요",
    )))
}

fn missing_tool(tool: &OsStr, error: &io::Error, language: Language) -> Error {
    let tool = tool.display();
    Error::Input(match error.kind() {
        ErrorKind::NotFound => tr!(
            language,
            "--solution needs {tool} for this file; install it, or add its folder to the PATH",
            "이 파일을 채점하려면 {tool} 명령이 필요합니다. 설치하거나, 있는 폴더를 PATH에 넣으세요",
        ),
        _ => tr!(
            language,
            "cannot start '{tool}': {error}",
            "'{tool}' 명령을 실행할 수 없습니다: {error}"
        ),
    })
}
