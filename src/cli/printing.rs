use super::{Context, Reply};
#[derive(clap::Subcommand)]
pub enum Print {
    Kit,
}
impl Print {
    pub fn run(self, _: &mut Context) -> crate::base::Result<Reply> {
        Ok(Reply::Done)
    }
}
