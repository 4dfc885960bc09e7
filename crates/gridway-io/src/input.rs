//! A file that goes with a grid: places, a layer, or a recipe.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::source::{Source, extension};

/// A file's content, with the name by which messages call it and the way to the files beside it.
#[derive(Clone)]
pub struct Input {
    name: String,
    pub(crate) source: Source,
    /// One of the several sets of features that it holds.
    pub(crate) layer: Option<String>,
}

impl Input {
    /// Opens a file. `FILE:LAYER` names one layer of a GeoPackage, or one Shapefile of a zip archive.
    ///
    /// # Errors
    /// The file cannot be read. The message does not repeat its name.
    pub fn open(path: &Path) -> std::result::Result<Self, Error> {
        let name = path.display().to_string();
        let (path, layer) = Self::split_layer(path);
        let source = Source::open(&path)?;
        Ok(Self { name, source, layer })
    }

    /// The file that `path` names, and the layer that follows it after a colon.
    pub(crate) fn split_layer(path: &Path) -> (PathBuf, Option<String>) {
        let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
        let has_layers =
            |file: &str| ["gpkg", "zip", "shz"].contains(&&*extension(Path::new(file)));
        match text.match_indices(':').find(|&(at, _)| has_layers(&text[..at])) {
            Some((at, _)) => (text[..at].into(), Some(text[at + 1..].to_owned())),
            None => (path.to_owned(), None),
        }
    }

    /// A file's content. Its name tells some formats.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self::from_source(Source::from_bytes(bytes).named(name))
    }

    pub(crate) fn from_source(source: Source) -> Self {
        Self { name: source.name.display().to_string(), source, layer: None }
    }

    /// The same content as that of the file at `path`, beside which are the others that it needs.
    #[must_use]
    pub fn lying_at(mut self, path: &Path) -> Self {
        self.source.path = Some(path.to_owned());
        Self { source: self.source.named(path), ..self }
    }

    /// The same file under another name in messages.
    #[must_use]
    pub fn called(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The files that it may be read from: its own, and the other parts of a Shapefile.
    pub fn paths(&self) -> Vec<PathBuf> {
        let is_part = SHAPEFILE_PARTS.contains(&&*self.source.extension());
        let parts = SHAPEFILE_PARTS.iter().filter(|_| is_part).filter_map(|part| self.beside(part));
        self.source.path.iter().cloned().chain(parts).collect()
    }

    /// The file of the same name with another extension, each in any letter case.
    pub(crate) fn beside(&self, extension: &str) -> Option<PathBuf> {
        let wanted = self.source.path.as_ref()?.with_extension(extension);
        if wanted.is_file() {
            return Some(wanted);
        }
        let folder = wanted.parent().filter(|folder| !folder.as_os_str().is_empty());
        let names = folder
            .unwrap_or(Path::new("."))
            .read_dir()
            .ok()?
            .flatten()
            .map(|entry| entry.file_name());
        let name = names
            .filter(|name| wanted.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
            .min()?;
        Some(wanted.with_file_name(name))
    }

    /// The same file, unpacked if it is under gzip.
    pub(crate) fn unpacked(&self) -> Result<Self> {
        use crate::formats::gzip;
        let source = match gzip::recognises(&self.source) {
            true => gzip::unpack(&self.source, &Default::default())
                .map_err(|error| error.of_file(&self.name))?,
            false => self.source.clone(),
        };
        Ok(Self { source, ..self.clone() })
    }
}

pub(crate) const SHAPEFILE_PARTS: [&str; 5] = ["shp", "dbf", "shx", "prj", "cpg"];
