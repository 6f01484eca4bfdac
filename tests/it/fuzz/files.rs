//! Changed answers, rosters, adjustments and `play` lines, given to the binary.

use std::fs::File;

use super::fuzz;
use super::mutation::mutated;
use crate::sandbox::{ADOPTED, Ended, Sandbox, adoption, finish};

const ANSWERS: &str = "student: '0042'
answers:
  e:
    adopt:
      rejected: false
      pods:
        - {name: stray, owner: rs/web, labels: {app: web}, born: 0, image: httpd}
        - &row {name: 'web-#1', count: 2, owner: ReplicaSet/web, node: node-1, ready: true}
        - {<<: *row, count: 1}
        - web-* x2
      workloads: [{name: rs/web, desired: 3}]
";

const ROSTERS: [&str; 3] = [
    "학번;이름;email\n0042;김예시;one@example.com\n43;Sample Two;\n",
    "Student,ID,SIS User ID,Section,Pods (77)\nPoints Possible,,,,10.00\n\"Sample, One\",4711,0042,A,3\n",
    "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 1,Sample One,0042,Submitted - 2 days 3 hours late,,10,\"Monday, 15 March 2027, 11:59 PM\",-
Participant 2,Sample Two,43,No submission,4,10,2027년 3월 16일 오후 1:05,-
",
];

const ADJUSTMENTS: &str = "overrides:
  - {student: '0042', question: e/adopt, score: 1, reason: Appeal}
  - {student: '0042', score: 0.5, reason: Oral exam}
excused: [{student: '43', reason: Ill}]
late:
  penalty: 10%
  per-day: true
  due: 2027-03-15 23:59
  students: ['0042']
";

const PLAY: &str = "nodes 2
image bad crashes
$ k create deployment web \\
  --image=nginx --replicas=2
cat <<EOF | kubectl apply -f -
{apiVersion: v1, kind: Pod, metadata: {name: one}, spec: {containers: [{name: c, image: i}]}}
EOF
edit deploy web <<-'END'
spec: {replicas: 1}
END
ask 2 pods images
id shrink
delete pod web-5d4f8b7c9d-x7k2p
exit one 1
load deployment/web 900m
sleep 30
undo
tree
";

const GRADE: &str =
    "grade e.yaml --submissions in --roster roster.csv --adjustments adjust.yaml --out out";

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("e.yaml", adoption("ask: {points: 2}"));
    sandbox.write("in/0042.yaml", format!("answers: {{e: {{adopt: {ADOPTED}}}}}"));
    sandbox.write("roster.csv", ROSTERS[2]).write("adjust.yaml", ADJUSTMENTS);
    sandbox
}

/// It worked or said why not, and let no escape sequence through.
fn ends_well(ended: Ended) {
    assert!(ended.code == 0 || (ended.code == 2 && ended.stderr.contains("error")), "{ended:?}");
    assert!(!ended.stdout.contains('\u{1b}') && !ended.stderr.contains('\u{1b}'), "{ended:?}");
}

#[test]
fn the_unchanged_files_are_taken() {
    class().run(GRADE).has(0, &["moodle.csv"]);
}

#[test]
fn answers() {
    let sandbox = class();
    fuzz(
        40,
        |rng| mutated(rng, ANSWERS),
        |text| {
            let ended =
                sandbox.write("in/0042.yaml", text).run("grade e.yaml --submissions in --out out");
            ended.has(0, &[]);
            ends_well(ended);
        },
    );
}

#[test]
fn rosters() {
    let sandbox = class();
    let roster = |rng: &mut fastrand::Rng| {
        let valid = rng.choice(ROSTERS).unwrap();
        mutated(rng, valid)
    };
    sandbox.write("adjust.yaml", "late: {penalty: 1 point, per-day: true}");
    fuzz(30, roster, |text| ends_well(sandbox.write("roster.csv", text).run(GRADE)));
}

#[test]
fn adjustments() {
    let sandbox = class();
    let check = |text: &str| ends_well(sandbox.write("adjust.yaml", text).run(GRADE));
    fuzz(30, |rng| mutated(rng, ADJUSTMENTS), check);
}

#[test]
fn play_lines() {
    let sandbox = Sandbox::new();
    fuzz(
        10,
        |rng| mutated(rng, PLAY),
        |text| {
            let lines = File::open(sandbox.write("lines", text).path("lines")).unwrap();
            ends_well(finish(sandbox.command("play --save saved.yaml --force").stdin(lines)));
        },
    );
}
