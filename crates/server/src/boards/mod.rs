//! The boards of the tic-tac-toe REST API. Its clients overwrite cells and invent marks, so these
//! are stored and never judged.

pub(crate) mod queries;

use parlor_api::PlayerId;
pub(crate) use queries::Board;
use tokio::sync::watch;

use crate::ids;
use crate::problem::{Problem, Result, refuse};
use crate::store::Store;
use crate::time::Timestamp;

/// The list is not paged, so it has to be bounded.
const MOST_BOARDS: u32 = 10_000;

pub(crate) struct Boards {
    store: Store,
    changes: watch::Sender<()>,
}

impl Boards {
    pub(crate) fn new(store: Store) -> Boards {
        Boards { store, changes: watch::Sender::default() }
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Option<Board>> {
        Ok(queries::find(&mut self.store.read().await?, id).await?)
    }

    /// Those that the player made or joined, oldest first.
    pub(crate) async fn of_player(
        &self,
        player: &PlayerId,
        over: Option<bool>,
    ) -> Result<Vec<Board>> {
        let mut db = self.store.read_for_export().await?;
        Ok(queries::of_player(&mut db, player, over, 2 * MOST_BOARDS).await?)
    }

    pub(crate) async fn create(&self, owner: &PlayerId) -> Result<Board> {
        let mut db = self.store.write().await?;
        if queries::count_owned(&mut db, owner).await? >= MOST_BOARDS {
            refuse!(Invalid, "An account may keep {MOST_BOARDS} games. Delete some first.");
        }
        let ordinal = ids::ordinal();
        let board = Board {
            id: ids::secret::<12>(),
            player_x: owner.clone(),
            player_o: None,
            cells: Default::default(),
            is_over: false,
            version: 0,
            ordinal,
            updated_at: Timestamp::from_millis(ordinal / 1000),
        };
        queries::insert(&mut db, &board).await?;
        Ok(board)
    }

    /// Changes a board, unless `change` refuses. None if there is no such board.
    pub(crate) async fn update<E: From<Problem>>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Board) -> Result<(), E>,
    ) -> Result<Option<Board>, E> {
        let mut tx = self.store.begin().await.map_err(Problem::from)?;
        let Some(mut board) = queries::lock(&mut tx, id).await.map_err(Problem::from)? else {
            return Ok(None);
        };
        change(&mut board)?;
        queries::save(&mut tx, &board).await.map_err(Problem::from)?;
        tx.commit().await.map_err(Problem::from)?;
        self.changes.send_replace(());
        Ok(Some(board))
    }

    /// False unless the board was this owner's.
    pub(crate) async fn delete(&self, id: &str, owner: &PlayerId) -> Result<bool> {
        Ok(queries::delete(&mut self.store.write().await?, id, owner).await?)
    }

    /// Wakes whenever this node changes any board.
    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Whether boards also change with no word from [`Boards::changes`].
    pub(crate) fn may_change_elsewhere(&self) -> bool {
        self.store.is_shared()
    }
}
