//! The round trip through Canvas, Moodle and Gradescope.

use std::fs::{self, File};
use std::io::Write;

use itertools::Itertools;
use zip::write::SimpleFileOptions;

use crate::grade_command::{course, sheet};
use crate::sandbox::{ADOPTED, Ended, Sandbox};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Pods (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
\"Sample, One\",4711,0042,one,A,,
김예시,4712,20270002,two,A,3.00,
\"Sample, Three\",4713,20270003,three,A,7.00,
\"Sample, Four\",4714,20270004,four,A,,
";
const TO_CANVAS: &str = "grade course --submissions d.zip --roster r.csv --assignment pods";

fn right() -> String {
    sheet(ADOPTED)
}

fn wrong() -> String {
    sheet("{pods: []}")
}

fn zip(sandbox: &Sandbox, files: &[(&str, String)]) {
    let mut zip = zip::ZipWriter::new(File::create(sandbox.path("d.zip")).unwrap());
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

/// Each graded file's student and score.
fn scores(ended: &Ended) -> String {
    let report = ended.has(0, &[]).json();
    let students = report["students"].as_array().unwrap().iter();
    let graded =
        students.filter(|student| student["file"].as_str().is_some_and(|file| !file.is_empty()));
    graded
        .map(|student| format!("{}={}", student["id"].as_str().unwrap(), student["score"]))
        .join(" ")
}

#[test]
fn a_canvas_download_becomes_an_import_file() {
    let sandbox = course();
    sandbox.write("r.csv", CANVAS);
    let decomposed = "\u{1100}\u{1175}\u{11b7}_LATE_4712_902_answers.yaml.txt";
    zip(
        &sandbox,
        &[
            ("sampleone_4711_1000_answers-1.yaml", right()),
            ("sampleone_4711_900_answers.yaml", wrong()),
            (decomposed, format!("student: '20270003'\n{}", wrong())),
            ("__MACOSX/._sampleone_4711_900_answers.yaml", "\0".into()),
            ("../stranger_9999_903_answers.yaml", right()),
        ],
    );
    let ended = sandbox.run(&format!("{TO_CANVAS} --format canvas"));
    ended.has(0, &["김_LATE_4712", "20270003", "stranger_9999", "20270004"]);
    let expected = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Pods (77)\r\n\
                    Points Possible,,,,,10\r\n\
                    \"Sample, One\",4711,0042,one,A,10\r\n\
                    김예시,4712,20270002,two,A,0\r\n";
    assert_eq!(ended.stdout, expected);
    let zeroed = sandbox.run(&format!("{TO_CANVAS} --format canvas --zero-missing"));
    assert_eq!(zeroed.stdout, format!("{expected}\"Sample, Four\",4714,20270004,four,A,0\r\n"));
    sandbox
        .run("grade course --submissions d.zip --roster r.csv --format canvas")
        .has(2, &["\"Pods (77)\""]);
}

#[test]
fn a_moodle_worksheet_is_filled_in_whatever_its_language() {
    let typed = format!("<p>answers:<br>&nbsp; e:</p>\n<p>&nbsp; &nbsp; adopt: {ADOPTED}</p>");
    for header in [
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
        "식별자,이름,이메일 주소,상태,점수,만점,성적 변경 가능,최종 수정 (제출),최종 수정 (성적),피드백",
    ] {
        let sandbox = course();
        let rows = |one: &str, two: &str| {
            format!(
                "{header}\r\n참가자11,Sample One,1@example.edu,x,{one},50.00,Yes,-,-,Well done\r\n\
             참가자12,김 예시,2@example.edu,x,{two},50.00,Yes,-,-,Mine\r\n\
             참가자13,Sample Three,3@example.edu,x,7.00,50.00,Yes,-,-,\r\n"
            )
        };
        sandbox.write("r.csv", rows("", "1.00"));
        zip(
            &sandbox,
            &[
                ("Sample One_11_assignsubmission_onlinetext_/onlinetext.html", typed.clone()),
                ("김 예시_12_assignsubmission_file_answers.yaml", wrong()),
                ("Team B_13_assignsubmission_file/answers.yaml", right()),
            ],
        );
        let ended = sandbox.run("grade course --submissions d.zip --roster r.csv --format moodle");
        assert_eq!(ended.has(0, &["Team B"]).stdout, format!("\u{feff}{}", rows("50", "0")));
    }
}

#[test]
fn names_that_only_look_like_canvass_are_plain() {
    for names in [["week_3_101_a", "week_3_102_b"], ["a_2027_1_x", "b_2028_1_x"]] {
        let sandbox = course();
        for name in names {
            sandbox.write(&format!("class/{name}.yaml"), right());
        }
        let ended = sandbox.run("grade course --submissions class --format json");
        assert_eq!(scores(&ended), format!("{}=2.0 {}=2.0", names[0], names[1]));
    }
    let sandbox = course();
    sandbox
        .write("class/a_b_4711_900_1_x.yaml", right())
        .write("class/team_2_4712_901_x.yaml", wrong());
    assert_eq!(
        scores(&sandbox.run("grade course --submissions class --format json")),
        "4711=2.0 4712=0.0"
    );
}

#[test]
fn however_a_roster_was_saved_it_matches_or_says_why_not() {
    let sandbox = course();
    sandbox.write("class/0042.yaml", right());
    let grade = |roster: &[u8]| {
        sandbox
            .write("r.csv", roster)
            .run("grade course --submissions class --roster r.csv --format json")
    };
    let wide = "\u{feff}학번\t이름\r\n0042\t김예시\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect_vec();
    let texts = [
        "id,name\n0042,김예시\n",
        "sep=;\r\nClass list, spring;;\r\n;;\r\nNo; NAME ;Student ID\r\n1;김예시;42\r\n;;\r\n",
        "성명,학번\n김예시,\"=\"\"0042\"\"\"\n",
    ];
    for roster in texts.map(str::as_bytes).into_iter().chain([&*wide]) {
        let ended = grade(roster);
        assert_eq!((&*scores(&ended), &*ended.stderr), ("0042=2.0", ""));
    }
    grade(b"id,name\r\n\r\n2.03E+07,a\r\n").has(2, &["r.csv:3:1", "rounded"]);
    grade(b"id,name\n42,\xb1\xe8\n").has(2, &["CSV UTF-8"]);
    grade(b"id,name\n42,a\n42,b\n").has(2, &["also on line 2"]);
    grade(b"id,name\n42,a\n042,b\n").has(0, &["is not on the roster"]);
}

#[test]
fn out_replaces_only_its_own_files() {
    let sandbox = course();
    sandbox
        .write("class/a.yaml", right())
        .write("class/b.yaml", format!("student: ../A\n{}", wrong()));
    sandbox.write("out/feedback/mine.html", "mine");
    let grade = "grade course --submissions class --out out";
    let pages = || {
        let pages = fs::read_dir(sandbox.path("out/feedback")).unwrap();
        pages.map(|page| page.unwrap().file_name().into_string().unwrap()).sorted().join(" ")
    };
    sandbox.run(grade).has(0, &[]);
    assert_eq!(pages(), "___A.html a.html mine.html");
    fs::remove_file(sandbox.path("class/b.yaml")).unwrap();
    sandbox.run(grade).has(0, &[]);
    assert_eq!(pages(), "a.html mine.html");
    sandbox.write("class/a.yaml", wrong());
    let regrade = format!("{grade} --against out/marks.json");
    sandbox.run(&regrade).has(0, &["a: 2 of 2 → 0 of 2"]);
    sandbox.run(&regrade).has(0, &["No marks moved"]);
    sandbox.run(&format!("{grade} --roster out/marks.csv")).has(2, &["is an input"]);
    File::create(sandbox.path("huge.json")).unwrap().set_len((1 << 30) + 1).unwrap();
    sandbox.run(&format!("{grade} --against huge.json")).has(2, &["over the limit of 1024 MiB"]);
    sandbox
        .run("grade course --submissions class --out class/out")
        .has(2, &["among the submissions"]);
    sandbox
        .write("new/marks.csv", "mine")
        .run("grade course --submissions class --out new")
        .has(2, &["not written by kubedrill"]);
    assert_eq!(sandbox.read("new/marks.csv"), "mine");
}

#[test]
fn a_regrade_writes_the_new_mark_and_says_who_moved() {
    let sandbox = course();
    zip(sandbox.write("r.csv", CANVAS), &[("sampleone_4711_900_answers.yaml", wrong())]);
    sandbox.write("old.json", &sandbox.run(&format!("{TO_CANVAS} --format json")).stdout);
    zip(&sandbox, &[("sampleone_4711_901_answers.yaml", right())]);
    sandbox.run(&format!("{TO_CANVAS} --out out --against old.json")).has(0, &["marks moved: 1"]);
    assert!(sandbox.read("out/canvas.csv").ends_with("4711,0042,one,A,10\r\n"));
    sandbox.write("r.csv", CANVAS.replace("10.00", "ten"));
    sandbox.run(&format!("{TO_CANVAS} --format canvas")).has(2, &["r.csv:3:1", "not a number"]);
}

#[test]
fn threads_that_share_a_zip_each_read_their_own_entry() {
    let sandbox = course();
    let names = (100..300).map(|id| format!("{id}.yaml")).collect_vec();
    let padded = |at: usize| [right(), wrong()][at % 2].clone() + &"# padding\n".repeat(at);
    zip(&sandbox, &names.iter().enumerate().map(|(at, name)| (&**name, padded(at))).collect_vec());
    let expected = (100..300).map(|id| format!("{id}={}", ["2.0", "0.0"][id % 2])).join(" ");
    let graded = sandbox.run("grade course --submissions d.zip --format json --jobs 4");
    assert_eq!(scores(&graded), expected);
}

#[test]
fn a_broken_zip_is_refused() {
    course()
        .write("d.zip", "<html>")
        .run("grade course --submissions d.zip")
        .has(2, &["download it again"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_autograder_runs_as_gradescope_runs_it() {
    use std::process::Command;

    use crate::sandbox::{adoption, finish};

    let sandbox = Sandbox::new();
    let exercise = adoption("ask: {points: 2}\n  - run: kubectl apply -f ../common/ns.yaml");
    sandbox.write("course/it's one/e.yaml", exercise);
    sandbox
        .write("course/common/ns.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: x}}");
    sandbox.run("autograder course").has(0, &["autograder.zip"]);
    let mut zip =
        zip::ZipArchive::new(File::open(sandbox.path("autograder.zip")).unwrap()).unwrap();
    zip.extract(sandbox.path("g/source")).unwrap();
    fs::remove_dir_all(sandbox.path("course")).unwrap();
    fs::copy(sandbox.path("g/source/run_autograder"), sandbox.path("g/run_autograder")).unwrap();
    fs::create_dir(sandbox.path("g/submission")).unwrap();
    let bash = |script| finish(Command::new("bash").arg(script).current_dir(sandbox.path("g")));
    let results = || {
        bash("run_autograder").has(0, &[]);
        serde_json::from_str::<serde_json::Value>(&sandbox.read("g/results/results.json")).unwrap()
    };
    bash("source/setup.sh").has(0, &["kubedrill"]);
    assert_eq!(results()["score"], 0.0);

    sandbox.write("g/submission/answers.yaml", wrong());
    let hidden = results();
    let (shown, question) = (&hidden["tests"][0], &hidden["tests"][1]);
    assert!(shown["visibility"] == "visible" && !shown.to_string().contains("stray"));
    assert!(question["visibility"] == "after_published" && question.to_string().contains("stray"));
    sandbox.write("g/submission/answers.yaml", right());
    assert_eq!(results()["score"], 2.0);
}

#[test]
fn a_moodle_worksheet_tells_who_was_late() {
    let sandbox = course();
    let grade = |rows: [(&str, &str); 3], late: &str| {
        let mut worksheet = "Identifier,Full name,Status,Grade,Maximum Grade,\
                             Last modified (submission),Last modified (grade),Feedback comments\n"
            .to_owned();
        for ((status, time), id) in rows.iter().zip(1..) {
            worksheet += &format!("Participant {id},Sample,{status},,10,\"{time}\",-\n");
            sandbox.write(&format!("d/Sample_{id}_assignsubmission_file/a.yaml"), right());
        }
        sandbox.write("r.csv", worksheet);
        sandbox.write("late.yaml", format!("late: {{penalty: 10%, per-day: true, {late}}}"));
        sandbox.run(
            "grade course --submissions d --roster r.csv --adjustments late.yaml --format json",
        )
    };
    let english = [
        ("Submitted for grading", "Monday, 15 March 2027, 11:59 PM"),
        (
            "Submitted for grading - 1 day 2 hours late - Graded",
            "Wednesday, 17 March 2027, 2:00 AM",
        ),
        (
            "Submitted for grading - Extension granted until: Friday",
            "Thursday, 18 March 2027, 1:00 PM",
        ),
    ];
    assert_eq!(scores(&grade(english, "")), "1=2.0 2=1.6 3=2.0");
    assert_eq!(scores(&grade(english, "due: 2027-03-14")), "1=1.8 2=1.4 3=2.0");
    let late = "grade course --submissions d --adjustments late.yaml";
    sandbox.run(&format!("{late} --roster r.csv --format moodle")).has(0, &["1.4/2; late -0.6"]);
    sandbox.run(late).has(2, &["nothing tells whether"]);
    let korean = [
        ("제출 완료", "2027년 3월 15일, 월요일, 오후 11:59"),
        ("제출 완료", "2027년 3월 16일, 화요일, 오전 12:00"),
        ("제출 완료", "3/4/2027 13:05"),
    ];
    grade(korean, "").has(2, &["add `due"]);
    grade(korean, "due: 2027-03-15").has(2, &["whether `3` was late"]);
    assert_eq!(scores(&grade(korean, "due: 2027-03-15, except: [3]")), "1=2.0 2=1.8 3=2.0");
    assert_eq!(scores(&grade(korean, "students: [1]")), "1=1.8 2=2.0 3=2.0");
}
