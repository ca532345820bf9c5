//! Leagues, as `docs/leagues.md` and `docs/runners.md` describe them.

mod course;
mod crashes;
mod deadline;
mod imports;
mod ladder;
mod leases;
mod members;
mod stand_in;

use std::time::UNIX_EPOCH;

use crate::support::{Database, Node, Process, User, Value, json, list, parlor, text};

const PYTHON: &str = include_str!("../../../starters/bot.py");

fn now_ms() -> i64 {
    UNIX_EPOCH.elapsed().unwrap().as_millis() as i64
}

/// A league and its teacher.
struct Course {
    teacher: User,
    /// Such as `/leagues/kitten-sky-lamp`.
    path: String,
}

impl Course {
    /// On a server that runs no games itself.
    async fn without_runners(database: &Database, settings: Value) -> (Node, Course) {
        let node = Node::with_flags(database, &["--no-rate-limit", "--runners", "0"]).await;
        let course = Course::open(&node, database, settings).await;
        (node, course)
    }

    async fn open(node: &Node, database: &Database, settings: Value) -> Course {
        let teacher = node.staff(database, "Teacher", "organiser").await;
        let code = text(&teacher.post("/leagues", settings).await["code"]);
        Course { teacher, path: format!("/leagues/{}", code.replace(' ', "-")) }
    }

    fn at(&self, rest: &str) -> String {
        format!("{}{rest}", self.path)
    }

    async fn student(&self, node: &Node, name: &str) -> User {
        let student = node.account(name).await;
        student.post(&self.at("/join"), json!({"student_id": format!("id-{name}")})).await;
        student
    }

    async fn send(&self, user: &User, rest: &str, body: impl Into<Vec<u8>>) -> (u16, Value) {
        User::answer(user.request("POST", &format!("/api/v1{}", self.at(rest))).body(body.into()))
            .await
    }

    /// Returns the entry's path.
    async fn submit(&self, user: &User, name: &str, body: impl Into<Vec<u8>>) -> String {
        let (status, entry) = self.send(user, &format!("/entries?name={name}"), body).await;
        assert_eq!(status, 201, "{entry}");
        format!("/entries/{}", text(&entry["id"]))
    }

    async fn team_of(&self, user: &User) -> String {
        self.at(&format!("/teams/{}", text(&user.get(&self.path).await["team"])))
    }

    async fn change(&self, change: Value) -> Value {
        self.teacher.ok("PATCH", &self.path, change).await
    }

    async fn end_now(&self) {
        self.change(json!({"deadline_at": now_ms() - 5000})).await;
    }

    async fn finished(&self) -> Value {
        self.teacher.until(&self.path, |league| league["state"] == "finished").await
    }

    async fn runner_token(&self) -> String {
        text(&self.teacher.post(&self.at("/runners"), json!({})).await["token"])
    }

    /// A row for each student, by its headings.
    async fn grades(&self) -> Vec<Value> {
        let file = text(&self.teacher.get(&self.at("/grades.csv")).await);
        assert!(
            file.trim_start_matches('\u{feff}')
                .starts_with("rank,name,id,status,games,wins,draws,losses,forfeits,score,")
        );
        let rows = csv::Reader::from_reader(file.as_bytes())
            .into_deserialize::<std::collections::BTreeMap<String, String>>();
        rows.map(|row| json!(row.unwrap())).collect()
    }

    async fn records(&self) -> Vec<Value> {
        let request = self.teacher.request("GET", &format!("/api/v1{}", self.at("/games.jsonl")));
        let file = request.send().await.unwrap().text().await.unwrap();
        file.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start_runner(node: &Node, token: &str) -> Process {
    let mut command = parlor(&["runner", "--concurrency", "1", "--server", &node.url]);
    // One that is killed leaves its builds there.
    Process::start(command.env("PARLOR_RUNNER_TOKEN", token).env("TMPDIR", node.state()))
}

async fn checked(user: &User, entry: &str) -> Value {
    user.until(entry, |entry| entry["state"] != "queued").await
}

fn id_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

fn names(standings: &Value) -> Vec<String> {
    list(standings).iter().map(|line| text(&line["name"])).collect()
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        std::io::Write::write_all(&mut zip, content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

async fn download(user: &User, path: &str) -> Vec<u8> {
    let response = user.request("GET", &format!("/api/v1{path}")).send().await.unwrap();
    response.error_for_status().unwrap().bytes().await.unwrap().into()
}
