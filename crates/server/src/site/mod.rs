//! What a site says of itself: its name, notice and contact.

mod queries;

pub(crate) use queries::{details, save_details};
