//! Marks on real exercises: asked fields, misconceptions, the class and its adjustments.

use itertools::Itertools;
use kubedrill::grade::changes::Earlier;
use kubedrill::grade::statistics::Statistics;
use kubedrill::grade::{Adjustments, Answer, Class, Detail, Enrolled, Key, Lateness};
use kubedrill::grade::{Mark, Student, Submission, questions};
use kubedrill::kubectl::NoFiles;
use kubedrill::lang::Lang;
use kubedrill::report::class::{Form, Json, changes};
use kubedrill::scenario::Scenario;

use crate::sandbox::{ADOPTED, NOT_ADOPTED, adoption};

fn key(text: &str) -> Key {
    Key::new(questions(&Scenario::read("e.yaml", text, &NoFiles).unwrap()).unwrap())
}

fn file(key: &Key, id: &str, answer: &str) -> Student {
    let text = format!("answers: {{e: {{{}: {answer}}}}}", key.questions()[0].step);
    Student::grade(key, Submission::new(&format!("{id}.yaml"), Ok(&text)), Detail::Full)
}

/// In percent. Only a wrong answer is taken apart.
fn sum_of_parts(mark: &Mark) -> f64 {
    match mark.answer {
        Answer::Right => 100.0,
        _ => mark.review().map_or(0.0, |own| own.parts.iter().map(|it| it.earned * 100.0).sum()),
    }
}

/// Three pods of a Deployment on two alike nodes.
fn deployment(ask: &str) -> Key {
    let run = "kubectl create deployment web --image=nginx --replicas=3";
    key(&format!("nodes: [a, b]\nsteps: [{{run: {run}, ask: {{points: 100, {ask}}}}}]"))
}

#[test]
fn each_field_is_marked_in_any_spelling() {
    let pods = |cells: &str| format!("{{pods: [{{name: web-*, count: 3, {cells}}}]}}");
    let nodes = |x, y| {
        format!("{{pods: [{{name: web-*, count: 2, node: {x}}}, {{name: web-*, node: {y}}}]}}")
    };
    let controllers = "{workloads: [{name: deploy/web, owner: none, desired: 3}, \
                       {name: rs/web-*, owner: web, desired: 2}]}";
    for (ask, answer, score) in [
        ("fields: [labels]", pods("labels: app=web, born: whenever"), 100.0),
        ("fields: [labels]", pods("labels: {}"), 50.0),
        ("fields: [image, status]", pods("image: nginx:latest, status: running"), 100.0),
        ("fields: [born]", pods("born: new"), 100.0),
        ("fields: [born]", pods("born: 1"), 100.0),
        ("fields: [born]", pods("born: survivor"), 50.0),
        ("fields: [born], all-or-nothing: true", pods("born: 0"), 0.0),
        ("fields: [node]", nodes("a", "b"), 100.0),
        ("fields: [node]", nodes("b", "a"), 100.0),
        ("fields: [controllers]", controllers.into(), 83.33),
        ("fields: [rejected]", "{rejected: no}".into(), 100.0),
        ("", pods("owner: rs/web-5d4f8c9b7").replace("web-*", "web-5d4f8c9b7-x2k9q"), 100.0),
        ("", pods("owner: 'rs/web-#2'").replace("web-*", "web-#2-*"), 50.0),
    ] {
        assert_eq!(file(&deployment(ask), "s", &answer).score, score, "{ask}: {answer}");
    }
}

#[test]
fn with_several_cells_vagueness_and_order_never_pay_and_parts_add_up() {
    let key = deployment("fields: [owners, images, born]");
    let options = [
        ["owner: rs/web-*", "owner: none"],
        ["image: nginx", "image: x"],
        ["born: new", "born: 0"],
    ];
    let grade = |rows: &[Vec<&str>]| {
        let rows = rows.iter().map(|cells| format!("{{name: web-*, {}}}", cells.join(", ")));
        file(&key, "s", &format!("{{pods: [{}]}}", rows.format(", "))).marks.remove(0)
    };
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let count = random.usize(1..6);
        let mut row = || options.map(|pair| pair[usize::from(random.u8(..4) == 0)]).to_vec();
        let (mut rows, hedge) = ((0..count).map(|_| row()).collect_vec(), row());
        let honest = grade(&rows);
        let is_right = count == 3 && rows.iter().all(|row| *row == options.map(|pair| pair[0]));
        assert_eq!(honest.score == 100.0, is_right, "{rows:?}");
        assert!((sum_of_parts(&honest) - honest.score).abs() < 0.011, "{rows:?}");
        random.shuffle(&mut rows);
        assert_eq!(grade(&rows).score, honest.score, "{rows:?}");
        assert!(count < 3 || grade(&[rows.clone(), vec![hedge]].concat()).score <= honest.score);
        rows[0].remove(random.usize(..3));
        assert!(grade(&rows).score <= honest.score, "{rows:?}");
    }
}

#[test]
fn slips_of_the_keyboard_are_named() {
    for (row, hint) in [("{name:stray}", "space after the colon"), ("{name: web-＊}", "full-width")]
    {
        let student = file(&deployment(""), "s", &format!("{{pods: [{row}]}}"));
        assert_eq!(student.marks[0].answer, Answer::Unreadable);
        assert!(student.problems[0].to_string().contains(hint), "{:?}", student.problems);
    }
}

#[test]
fn a_class_is_matched_counted_adjusted_and_compared() {
    let key = key(&adoption("ask: {points: 2}"));
    let roster =
        ["01", "02", "03", "04"].map(|id| Enrolled { id: id.into(), ..Default::default() });
    let late = Student {
        lateness: Lateness::Recorded { by: Some(90_000), at: None },
        ..file(&key, "1", ADOPTED)
    };
    let copied = Student {
        lms_id: Some("02".into()),
        claimed_id: Some("01".into()),
        ..file(&key, "x", NOT_ADOPTED)
    };
    let respelt = file(&key, "03", &NOT_ADOPTED.replace("ReplicaSet/", "rs/"));
    let files = vec![late, copied, respelt, file(&key, "99", ADOPTED)];
    let mut class = Class::assemble(&key, files, Some(&roster), Vec::new());
    assert_eq!((class.unmatched.len(), class.students[1].flags.len()), (1, 1));
    let statistics = Statistics::of(&class);
    assert_eq!(statistics.questions[0].wrong_answers[0].count, 2);
    assert_eq!(statistics.misconceptions[0].0.id(), "owns-only-what-it-created");
    assert_eq!(statistics.distribution, [0, 0, 0, 0, 0, 2, 0, 0, 0, 1]);

    let students = (0..4).flat_map(|at| Json.student(&class, at)).collect();
    let json = String::from_utf8([Json.start(&class), students, Json.end(&class)].concat());
    let earlier = Earlier::read("old.json", &json.unwrap()).unwrap();
    assert!(earlier.changes(&class).is_empty());
    let text = "overrides: [{student: 02, question: e/adopt, score: 1.5, reason: Appeal}]\n\
                excused: [04]\nlate: {penalty: 10 %, per-day: yes, due: 2027. 3. 15.}";
    class.adjust(&Adjustments::read("a.yaml", text).unwrap()).unwrap();
    let expected = "Students whose marks moved: 3\n\
                    01: 2 of 2 → 1.6 of 2\n  late penalty: 0 → -0.4\n\
                    02: 1.08 of 2 → 1.5 of 2\n  e/adopt: 1.08 → 1.5 (adjustment)\n\
                    04: missing → excused\n";
    assert_eq!(changes(&earlier.changes(&class), Lang::En), expected);

    class.adjust(&Adjustments::read("a.yaml", "void: e/adopt").unwrap()).unwrap();
    assert_eq!((class.max, class.students[0].score), (0.0, 0.0));
    let unknown = Adjustments::read("a.yaml", "void: [e/adpot]\nexcused: [77]").unwrap();
    let lines = class.adjust(&unknown).unwrap_err().into_iter().map(|why| why.span.unwrap().line);
    assert_eq!(lines.collect_vec(), [1, 2]);
}

#[test]
fn a_late_penalty_is_a_share_of_what_was_earned_and_never_more_than_that() {
    let key = deployment("fields: [labels]");
    for (penalty, score) in [("10%", 45.0), ("20 points", 30.0), ("70 points", 0.0)] {
        let half = file(&key, "s", "{pods: [{name: web-*, count: 3, labels: {}}]}");
        let late = Student { lateness: Lateness::Late, ..half };
        let mut class = Class::assemble(&key, vec![late], None, Vec::new());
        let text = format!("late: {{penalty: {penalty}}}");
        class.adjust(&Adjustments::read("a.yaml", &text).unwrap()).unwrap();
        let student = &class.students[0];
        assert_eq!((student.score, student.late_penalty), (score, 50.0 - score), "{penalty}");
    }
}

#[test]
fn all_or_nothing_gives_nothing_for_the_smallest_slip() {
    let run = "kubectl create deployment web --image=nginx --replicas=100";
    let key = key(&format!("steps: [{{run: {run}, ask: {{points: 5, all-or-nothing: true}}}}]"));
    for (count, score) in [(100, 5.0), (99, 0.0)] {
        let answer = format!("{{pods: [{{name: web-*, count: {count}, owner: rs/web-*}}]}}");
        assert_eq!(file(&key, "s", &answer).score, score, "{count}");
    }
}

#[test]
fn partial_credit_is_on_the_nearest_outcome() {
    let key = deployment("fields: [node]");
    for node in ["a", "b"] {
        let answer = format!("{{pods: [{{name: web-*, count: 3, node: {node}}}]}}");
        assert_eq!(file(&key, "s", &answer).score, 83.33, "{node}");
    }
}

#[test]
fn a_star_for_each_generated_part_reads_as_one() {
    let key = deployment("fields: [owners]");
    for name in ["web-*-*", "web-*-#2"] {
        let answer = format!("{{pods: [{{name: '{name}', count: 3, owner: rs/web-*}}]}}");
        assert_eq!(file(&key, "a", &answer).score, 100.0, "{name}");
    }
}

#[test]
fn nodes_are_not_asked_where_the_right_answers_cannot_be_listed() {
    let refusal = |nodes: &str, replicas: u32| {
        let run = format!("kubectl create deployment web --image=nginx --replicas={replicas}");
        let text = format!("nodes: [{nodes}]\nsteps: [{{run: {run}, ask: {{fields: [node]}}}}]");
        questions(&Scenario::read("e.yaml", &text, &NoFiles).unwrap()).err().unwrap().cause
    };
    let many = (1..=30).map(|at| format!("n{at}")).join(", ");
    assert!(refusal(&many, 3).ends_with("alike nodes allow over 2000 answers"));
}

#[test]
fn every_node_that_a_pod_can_be_on_is_right_and_no_other() {
    let (run, ask) = ("run: kubectl run p --image=app", "ask: {fields: [node]}");
    let unlabel = "run: kubectl label nodes --all disk-";
    let (plain, unlike) = ("[a, b, c]", "[{name: a, labels: {disk: ssd}}, b, c]");
    let cases = [
        (plain, format!("{{{run}, {ask}}}, {{run: kubectl cordon a}}"), "a b c"),
        (
            plain,
            format!("{{{run}}}, {{run: kubectl cordon a}}, {{run: kubectl uncordon a, {ask}}}"),
            "a b c",
        ),
        (
            plain,
            format!("{{run: kubectl cordon a}}, {{{run}}}, {{run: kubectl uncordon a, {ask}}}"),
            "b c",
        ),
        (unlike, format!("{{{unlabel}}}, {{{run}, {ask}}}"), "a b c"),
        (
            unlike,
            format!(
                "{{run: kubectl cordon -l disk}}, {{{run}}}, {{run: kubectl uncordon -l disk}}, {{{unlabel}, {ask}}}"
            ),
            "b c",
        ),
    ];
    for (nodes, steps, right) in cases {
        let text = format!("nodes: {nodes}\nsteps: [{steps}]");
        let asked = questions(&Scenario::read("e.yaml", &text, &NoFiles).unwrap()).unwrap();
        let nodes = asked[0].truths.iter().filter_map(|truth| truth.outcome.pods[0].node.as_ref());
        assert_eq!(nodes.sorted().join(" "), right, "{text}");
    }
}

#[test]
fn discrimination_is_the_correlation_with_the_other_questions() {
    let key = key("steps: [{wait: 1s, ask: true}, {wait: 1s, ask: true}]");
    let discrimination = |marks: &[[bool; 2]]| {
        let files = marks.iter().enumerate().map(|(at, right)| {
            let [one, two] = right.map(|right| if right { "[]" } else { "[x]" });
            let text = format!("answers: {{e: {{1: {{pods: {one}}}, 2: {{pods: {two}}}}}}}");
            Student::grade(&key, Submission::new(&format!("{at}.yaml"), Ok(&text)), Detail::Full)
        });
        let class = Class::assemble(&key, files.collect(), None, Vec::new());
        Statistics::of(&class).questions[0].discrimination.map(|value| format!("{value:.3}"))
    };
    // One over the root of three.
    let mostly = [[true, true], [true, true], [true, false], [false, false]];
    assert_eq!(discrimination(&mostly).unwrap(), "0.577");
    assert_eq!(discrimination(&[[true, false], [false, true]]).unwrap(), "-1.000");
    assert_eq!(discrimination(&[[true, false], [true, true]]), None);
}

#[test]
fn endpoints_and_a_path_are_marked_by_the_same_formula() {
    let asking = |field: &str, second_service: &str| {
        key(&format!(
            "steps:\n- run: kubectl create deployment web --image=nginx --replicas=4\n\
             - run: kubectl expose deployment web --port=80\n\
             - run: kubectl create service clusterip {second_service} --tcp=80\n\
             - {{run: kubectl set image deploy/web nginx=v2, ask: {{points: 100, fields: [{field}]}}}}"
        ))
    };
    let (one, two) = (asking("endpoints", "web"), asking("endpoints", "idle"));
    let path = asking("path", "idle");
    for (key, answer, score) in [
        (&two, "{endpoints: {web: [{name: web-*, count: 4}], idle: []}}", 100.0),
        (&two, "{endpoints: [{service: svc/web, name: 'web-#2-*', count: 4}]}", 100.0),
        (&two, "{endpoints: {web: [{name: web-*, count: 3}]}}", 75.0),
        (
            &two,
            "{endpoints: {web: [{name: web-*, count: 4}], idle: [{name: web-*, count: 4}]}}",
            50.0,
        ),
        (&two, "{endpoints: [{name: web-*, count: 4}]}", 0.0),
        (&one, "{endpoints: [{name: web-5d4f8c9b7-x2k9q, count: 4}]}", 100.0),
        (&one, "{endpoints: []}", 0.0),
        (&path, "{path: {most-pods: 5, fewest-available: 3}}", 100.0),
        (&path, "{path: {web: {most-pods: 5, fewest-available: 4}}}", 50.0),
        (&path, "{path: [{name: deploy/web, most-pods: 5}]}", 50.0),
        (&path, "{path: [{name: deploy/web}]}", 0.0),
        (
            &path,
            "{path: [{most-pods: 5, fewest-available: 3}, {most-pods: 6, fewest-available: 3}]}",
            0.0,
        ),
    ] {
        let student = file(key, "s", answer);
        assert_eq!((student.score, sum_of_parts(&student.marks[0])), (score, score), "{answer}");
    }
    let at_once = file(&path, "s", "{path: {most-pods: 4, fewest-available: 0}}");
    assert!(
        at_once.marks[0].misconceptions().contains(&kubedrill::cluster::Belief::RolloutIsAllAtOnce)
    );
}

#[test]
fn the_pods_of_every_kind_are_named_and_their_generated_labels_are_not_asked() {
    let template = |restart| {
        format!(
            "template: {{metadata: {{labels: {{app: a}}}}, \
             spec: {{restartPolicy: {restart}, containers: [{{name: c, image: nginx}}]}}}}"
        )
    };
    let (always, never) = (template("Always"), template("Never"));
    let set = format!("selector: {{matchLabels: {{app: a}}}}, {always}");
    let indexed = format!("completionMode: Indexed, completions: 1, {never}");
    let cron = format!("schedule: '*/10 * * * *', jobTemplate: {{spec: {{{never}}}}}");
    let check = |version: &str, kind: &str, spec: &str, wait: &str, answers: &[(&str, f64)]| {
        let key = key(&format!(
            "objects: [{{apiVersion: {version}, kind: {kind}, metadata: {{name: w}}, spec: {{{spec}}}}}]\n\
             steps: [{{wait: {wait}, ask: {{points: 90, fields: [owners, labels]}}}}]"
        ));
        for (rows, score) in answers {
            let answer = format!("{{pods: [{}]}}", rows.replace('}', ", labels: app=a}"));
            assert_eq!(file(&key, "s", &answer).score, *score, "{kind}: {answer}");
        }
    };
    let answers = [("{name: w-0, owner: sts/w}", 90.0), ("{name: w-*, owner: sts/w}", 0.0)];
    check("apps/v1", "StatefulSet", &set, "1s", &answers);
    check("apps/v1", "DaemonSet", &set, "1s", &[("{name: w-x7k2p, owner: ds/w}", 90.0)]);
    let answers = [("{name: w-0-*, owner: w}", 90.0), ("{name: w-1-*, owner: w}", 0.0)];
    check("batch/v1", "Job", &indexed, "1s", &answers);
    let real_looking = [("{name: w-29012310-x7k2p, owner: job/w-29012310}", 90.0)];
    check("batch/v1", "CronJob", &cron, "10m", &real_looking);
    let numbered = "{name: w-*, owner: 'Job/w-#1'}, {name: w-*, owner: 'Job/w-#2'}";
    let answers = [(numbered, 90.0), ("{name: w-*, count: 2, owner: Job/w-*}", 60.0)];
    check("batch/v1", "CronJob", &cron, "20m", &answers);
}

/// The share of one point that each answer gets.
fn shares<const N: usize>(scenario: &str, answers: [&str; N]) -> [f64; N] {
    let key = key(scenario);
    answers.map(|pod| file(&key, "s", &format!("{{pods: [{pod}]}}")).score)
}

#[test]
fn the_ready_column_is_marked_as_kubectl_prints_it() {
    let scenario = "steps: [run: kubectl run p --image=x, node-down: node-1, wait: 2m, \
                    {run: kubectl get pods, ask: {fields: [ready]}, \
                     expect: {output: 1/1, pods: [{name: p, ready: 1/1}]}}]";
    let answers = ["1/1", "false", "0/1", "true"].map(|it| format!("{{name: p, ready: {it}}}"));
    assert_eq!(shares(scenario, answers.each_ref().map(String::as_str)), [1.0, 1.0, 0.5, 0.5]);
}

#[test]
fn a_star_is_precise_while_this_deployment_has_had_one_set() {
    let create = |image: &str| format!("run: kubectl create deployment web --image={image}");
    let (a, b, delete) = (create("a"), create("b"), "run: kubectl delete deployment web");
    let no_history = r#"run: "kubectl patch deploy web -p '{spec: {revisionHistoryLimit: 0}}'""#;
    let elsewhere = format!("run: kubectl create ns dev, {a} -n dev --replicas=0");
    let update = "run: kubectl set image deploy/web a=c";
    for (earlier, last, share) in [
        (format!("{elsewhere}, {update} -n dev"), &*a, 1.0),
        (format!("{a}, {delete}"), &b, 1.0),
        (format!("{a}, {update}, {delete}"), &b, 1.0),
        (format!("{a}, {no_history}"), update, 0.5),
        (format!("{a}, {delete}, {a}, {no_history}"), update, 0.5),
        (format!("{a}, {no_history}, {update}"), "run: kubectl set image deploy/web a=a", 0.5),
    ] {
        let scenario = format!("steps: [{earlier}, {{{last}, ask: true}}]");
        assert_eq!(shares(&scenario, ["{name: web-*, owner: rs/web-*}"]), [share], "{scenario}");
    }
}

#[test]
fn a_stated_namespace_counts_once_the_exercise_has_used_several() {
    let answers =
        ["dev", "default", ""].map(|it| format!("{{name: p, namespace: {it}, owner: none}}"));
    let answers = answers.each_ref().map(String::as_str);
    let several = "steps: [run: kubectl create ns dev, run: kubectl run p --image=x -n dev, \
                   run: kubectl run p --image=x, {run: kubectl delete pod p, ask: true}]";
    assert_eq!(shares(several, answers), [1.0, 0.0, 1.0]);
    assert_eq!(shares("steps: [{run: kubectl run p --image=x, ask: true}]", answers), [1.0; 3]);
}

#[test]
fn other_spellings_of_a_node_an_image_and_an_empty_label_are_right() {
    let scenario =
        "steps: [{run: kubectl run p --image=x -l tier=, ask: {fields: [node, images, labels]}}]";
    let answer =
        "{name: p, count: , node: node/node-1, image: index.docker.io/library/x, labels: {tier: }}";
    assert_eq!(shares(scenario, [answer]), [1.0]);
}
