//! The scratch course in which one page's commands run, with the files that they name.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use zip::write::SimpleFileOptions;

use crate::sandbox::{Ended, Sandbox, finish};

const ANSWER: &str = "student: \"20271234\"\nanswers: {stray-pod: {label: {pods: []}}}\n";

const FILES: [(&str, &str); 5] = [
    ("downloads/20271234.yaml", ANSWER),
    ("class.csv", "id,name\n20271234,Sample Student 1\n"),
    (
        "gradebook.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (77)\n\
         Points Possible,,,,,10\nSample Student 1,11,20271234,one,A,\n",
    ),
    (
        "worksheet.csv",
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),\
         Last modified (grade),Feedback comments\nParticipant 11,Sample Student 1,Submitted,,10,-,-,\n",
    ),
    (
        "tutorial.txt",
        "$ kubectl create deployment web --image=nginx\ndeployment.apps/web created\n",
    ),
];

/// A Canvas and a Moodle download, each with the name of its one file.
const DOWNLOADS: [(&str, &str); 2] = [
    ("submissions.zip", "samplestudent_11_900_answers.yaml"),
    ("download.zip", "Sample Student 1_11_assignsubmission_file/answers.yaml"),
];

pub struct Course {
    sandbox: Sandbox,
    /// Where the last script ended, as a reader's shell would stay there.
    folder: PathBuf,
}

impl Course {
    pub fn new() -> Course {
        let sandbox = Sandbox::new();
        sandbox.run("init course").has(0, &[]);
        let course = Course { folder: sandbox.path("course"), sandbox };
        for (name, text) in FILES {
            course.write(name, text);
        }
        for (name, entry) in DOWNLOADS {
            let mut zip = zip::ZipWriter::new(File::create(course.folder.join(name)).unwrap());
            zip.start_file(entry, SimpleFileOptions::default()).unwrap();
            zip.write_all(ANSWER.as_bytes()).unwrap();
            zip.finish().unwrap();
        }
        course
    }

    pub fn write(&self, name: &str, text: &str) {
        self.sandbox.write(self.folder.join(name).to_str().unwrap(), text);
    }

    /// Runs `script` with the binary under test as `kubedrill`. All that it prints is in `stdout`.
    pub fn shell(&mut self, script: &str, typed: &str) -> Ended {
        let programs = Path::new(env!("CARGO_BIN_EXE_kubedrill")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
        let (input, ended_in) = (self.sandbox.path("typed"), self.sandbox.path("ended-in"));
        fs::write(&input, typed).unwrap();
        let script = format!("exec 2>&1\ntrap 'pwd >\"$ENDED_IN\"' EXIT\n{script}");
        let mut bash = Command::new("bash");
        bash.args(["-eo", "pipefail", "-c", &script]).current_dir(&self.folder);
        bash.env_clear().env("PATH", path).env("LANG", "en_US").env("ENDED_IN", &ended_in);
        let ended = finish(bash.stdin(File::open(input).unwrap()));
        self.folder = fs::read_to_string(ended_in).unwrap().trim_end().into();
        ended
    }
}
