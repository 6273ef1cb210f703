use std::io;

use kostky::{Registry, games::drdplus::PrintedTable};
use serde_json::Value;

use super::Page;

impl Page<'_> {
    pub(crate) fn examples(&mut self, registry: &Registry) -> io::Result<()> {
        let all =
            registry.examples().map(|it| (it.name.into(), registry.summary(it, self.lang).into()));
        self.show(&all.collect::<serde_json::Map<_, _>>(), |page, _| {
            let rows =
                registry.examples().map(|it| vec![it.name.into(), registry.summary(it, page.lang)]);
            page.table(&rows.collect::<Vec<_>>(), |_| true)
        })
    }

    pub(crate) fn printed_table(&mut self, table: &PrintedTable) -> io::Result<()> {
        let cell = |cell: &Value| match (cell.as_str(), cell.as_f64()) {
            (Some(text), _) => text.into(),
            (_, Some(number)) if number == 0.0 || (1e-6..1e12).contains(&number.abs()) => {
                self.lang.number(number.to_string())
            }
            (_, number) => self.lang.number(format!("{:.1e}", number.unwrap_or_default())),
        };
        let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
        let all: Vec<_> = [table.columns.clone()].into_iter().chain(rows).collect();
        self.table(&all, |column| table.columns[column].is_empty())
    }
}
