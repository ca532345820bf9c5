//! Reading the downloads.

use crate::support::*;

/// A CSV file, none of whose cells holds a comma.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) heading: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Sheet {
    pub(crate) fn parse(csv: &str) -> Sheet {
        let cells = |line: &str| line.split(',').map(|it| it.trim_matches('"').into()).collect();
        let mut lines = csv.trim_start_matches('\u{feff}').lines().map(cells);
        Sheet { heading: lines.next().unwrap(), rows: lines.collect() }
    }

    pub(crate) fn column(&self, name: &str) -> Vec<&str> {
        let Some(index) = self.heading.iter().position(|it| it == name) else {
            panic!("there is no column {name:?} in {:?}", self.heading);
        };
        self.rows.iter().map(|row| row[index].as_str()).collect()
    }

    /// These cells of each row, parted by commas.
    pub(crate) fn columns(&self, names: &[&str]) -> Vec<String> {
        let columns: Vec<_> = names.iter().map(|name| self.column(name)).collect();
        let cells = |row: usize| columns.iter().map(|column| column[row]).collect::<Vec<_>>();
        (0..self.rows.len()).map(|row| cells(row).join(",")).collect()
    }
}

/// The file exactly as it is sent.
pub(crate) async fn download(reader: &User, path: &str) -> String {
    let response = reader.request("GET", &format!("/api/v1{path}")).send().await.unwrap();
    assert_eq!(response.status(), 200, "{path}");
    response.text().await.unwrap()
}

pub(crate) async fn download_records(reader: &User, path: &str) -> Vec<Value> {
    let file = download(reader, path).await;
    file.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One field of each item.
pub(crate) fn each(items: &Value, field: &str) -> Value {
    list(items).iter().map(|item| item[field].clone()).collect()
}
