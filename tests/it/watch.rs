//! `kubedrill run --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::sandbox::Sandbox;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn each_change_is_one_run_and_an_update_is_none() {
    let pod = |name| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, spec: {{containers: [{{name: c, image: x}}]}}}}"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/a.yaml", "steps: [{run: kubectl apply -f pods/p.yaml}]");
    let mut command = sandbox.command("run scenarios/a.yaml scenarios --watch --update");
    let (output, input) = std::io::pipe().unwrap();
    command.stdin(Stdio::null()).stderr(input.try_clone().unwrap()).stdout(input);
    let _running = Running(command.spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    let next_run_has = |text: &str| {
        let lines = std::iter::repeat_with(|| lines.recv_timeout(Duration::from_secs(60)).unwrap());
        let report: String = lines.take_while(|line| !line.starts_with("Watching")).collect();
        assert!(report.contains(text), "no {text:?} in {report}");
    };
    let save = |name: &str, text: &str| {
        sandbox.write("draft", text);
        std::fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
        std::fs::rename(sandbox.path("draft"), sandbox.path(name)).unwrap();
    };
    next_run_has("does not exist");
    for name in ["one", "two"] {
        save("scenarios/pods/p.yaml", &pod(name));
        next_run_has("1 passed, 1 snapshot written");
        assert!(sandbox.read("snapshots/a.snap").contains(name));
    }
    std::fs::remove_file(sandbox.path("snapshots/a.snap")).unwrap();
    next_run_has("1 passed, 1 snapshot written");
    save("scenarios/new/b.yaml", "steps: [{wait: 1s}]");
    next_run_has("2 passed, 1 snapshot written");
}
