//! The PostgreSQL driver.

use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions, PgRow};
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Either, Executor, PgConnection, Row, TypeInfo};
use tokio::sync::mpsc;

use super::error::{DbError, ErrorKind, Result};
use super::statement::{Chunk, Output, ROWS_A_CHUNK, Statement};
use super::value::Value;

/// The server is given the deadline too, so that it frees the locks of a node that has frozen or
/// given up.
pub(super) async fn open(options: &PgConnectOptions, deadline: Duration) -> Result<PgConnection> {
    let millis = deadline.as_millis();
    let setup = format!(
        "SET statement_timeout = {millis}; SET idle_in_transaction_session_timeout = {millis};
        SET client_min_messages = warning; SET jit = off"
    );
    let mut connection = options.connect().await?;
    connection.execute(AssertSqlSafe(setup)).await?;
    Ok(connection)
}

pub(super) async fn execute(connection: &mut PgConnection, statement: Statement) -> Result<Output> {
    let mut query = sqlx::query(AssertSqlSafe(statement.text));
    for value in statement.parameters {
        query = match value {
            Value::Integer(number) => query.bind(number),
            Value::Real(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Bytes(bytes) => query.bind(bytes),
        };
    }
    let mut output = Output::default();
    let mut answers = connection.fetch_many(query);
    while let Some(answer) = answers.try_next().await? {
        match answer {
            Either::Left(done) => output.changed += done.rows_affected(),
            Either::Right(row) => output.rows.push(read(&row)?),
        }
    }
    Ok(output)
}

pub(super) async fn execute_script(
    connection: &mut PgConnection,
    script: &'static str,
) -> Result<()> {
    connection.execute(script).await?;
    Ok(())
}

/// Sends a query's rows a chunk at a time, until there are no more or nobody wants them.
pub(super) async fn stream(
    connection: &mut PgConnection,
    query: String,
    chunks: &mpsc::Sender<Chunk>,
) -> Result<()> {
    let mut found = connection.fetch(sqlx::query(AssertSqlSafe(query))).try_chunks(ROWS_A_CHUNK);
    while let Some(rows) = found.next().await {
        let rows = rows.map_err(|failed| failed.1)?;
        let columns = rows.iter().take(1).flat_map(Row::columns);
        let chunk = Chunk {
            columns: columns.map(|column| column.name().to_owned()).collect(),
            rows: rows.iter().map(read).collect::<Result<_>>()?,
        };
        if chunks.send(chunk).await.is_err() {
            break;
        }
    }
    Ok(())
}

fn read(row: &PgRow) -> Result<Vec<Value>> {
    let value = |column: &sqlx::postgres::PgColumn| {
        let index = column.ordinal();
        Ok(match column.type_info().name() {
            "INT8" => Value::Integer(row.try_get(index)?),
            // The type of a literal number.
            "INT4" => Value::Integer(row.try_get::<Option<i32>, _>(index)?.map(i64::from)),
            "FLOAT8" => Value::Real(row.try_get(index)?),
            "BYTEA" => Value::Bytes(row.try_get(index)?),
            _ => Value::Text(row.try_get(index)?),
        })
    };
    row.columns().iter().map(value).collect()
}

/// A connection that hears what any node says on one channel, by NOTIFY.
pub(crate) struct Subscription(PgListener);

impl Subscription {
    pub(super) async fn open(options: &PgConnectOptions, channel: &str) -> Result<Subscription> {
        let pool = PgPoolOptions::new()
            .max_connections(1)
            .max_lifetime(None)
            .idle_timeout(None)
            .connect_lazy_with(options.clone());
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        listener.listen(channel).await?;
        Ok(Subscription(listener))
    }

    /// The next payload. After an error some may have been missed.
    pub(crate) async fn next(&mut self) -> Result<String> {
        match self.0.try_recv().await? {
            Some(notification) => Ok(notification.payload().to_owned()),
            None => Err(DbError::new(ErrorKind::Transient, "the connection was closed")),
        }
    }
}
