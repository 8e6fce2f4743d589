//! From a bench file to a [`BenchConfig`], with every error that can be found without hardware.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::bus::BusTable;
use super::doip::{DoipEntity, DoipTable};
use super::file::BenchFile;
use super::{
    BenchConfig, Bus, Catalog, DisplayConfig, Edid, InputConfig, NamedRegion, NoSignalSign, ONLY_DISPLAY, PowerConfig,
    Problem, Problems, ScheduleEntry, ScreenConfig, Secrets, ServiceConfig, SourceText, TlsFiles, adb, check_format,
    console, field, find_named,
};
use crate::dbc::{Database, arxml};
use crate::step::{Check, template};
use crate::util::files::MIB;
use crate::util::suggest;
use crate::util::text::{self, Encoding};
use crate::vocabulary::VocabularyError;

pub(super) struct Loader {
    pub source: SourceText,
    pub problems: Vec<Problem>,
    input_names: Vec<String>,
}

impl BenchConfig {
    pub fn load(path: &Path) -> Result<Self, Problems> {
        let source = SourceText::read(path, MIB)?;
        let table: toml::Table = toml::from_str(&source.text).map_err(|error| source.toml_problem(&error, 0))?;
        check_format(table.get("format").and_then(toml::Value::as_integer))
            .map_err(|why| Problem::new(path, None, why))?;
        let file: BenchFile = toml::from_str(&source.text).map_err(|error| source.toml_problem(&error, 0))?;
        let named = |name: &Spanned<String>| {
            let unknown = "this is no name of an encoding, such as \"gbk\", \"shift_jis\" or \"windows-1252\"";
            Encoding::for_label_no_replacement(name.get_ref().as_bytes())
                .ok_or_else(|| source.problem_at(name.span().start, unknown))
        };
        let encoding = file.encoding.as_ref().map(named).transpose()?;
        let mut loader = Loader { source, problems: Vec::new(), input_names: Vec::new() };
        let config = Self { encoding, ..text::assuming(encoding, || loader.resolve(file)) };
        if loader.problems.is_empty() { Ok(config) } else { Err(Problems(loader.problems)) }
    }
}

impl Loader {
    pub fn report<T>(&mut self, at: &Spanned<T>, message: impl std::fmt::Display) {
        self.problems.push(self.source.problem_at(at.span().start, message));
    }

    pub fn path(&self, written: impl AsRef<Path>) -> PathBuf {
        self.source.path.parent().unwrap_or(Path::new("")).join(written)
    }

    fn resolve(&mut self, mut file: BenchFile) -> BenchConfig {
        let region = |(name, entry): (&String, &Spanned<super::file::RegionEntry>)| {
            (name.clone(), NamedRegion { rect: entry.get_ref().rect, display: entry.get_ref().display.clone() })
        };
        file.ocr.models = file.ocr.models.map(|folder| self.path(folder));
        let mut config = BenchConfig {
            adb: adb::load(self, &file),
            consoles: console::load(self, &file),
            screens: self.screens(&mut file),
            catalog: self.catalog(&file),
            name: file
                .name
                .unwrap_or_else(|| self.source.path.file_stem().unwrap_or_default().to_string_lossy().into()),
            state_dir: self.path(file.state_dir.unwrap_or("state".into())),
            power: file.power.map(|power| self.power(power)),
            folder: crate::util::files::folder_of(&self.source.path).into(),
            ocr: file.ocr,
            timing: file.timing,
            regions: file.regions.iter().map(region).collect(),
            images: file.images.iter().map(|(name, path)| (name.clone(), self.path(path.get_ref()))).collect(),
            aliases: file.aliases.iter().map(|(name, alias)| (name.clone(), alias.get_ref().clone())).collect(),
            secrets: Secrets::new(file.secrets_dir.map(|folder| self.path(folder))),
            sim: file.sim,
            service: ServiceConfig {
                socket: file.service.socket.as_ref().map(|path| self.path(path)),
                tls: file
                    .service
                    .tls
                    .as_ref()
                    .map(|tls| TlsFiles { certificate: self.path(&tls.certificate), key: self.path(&tls.key) }),
                ..file.service
            },
            schedule: self.schedule(&file.schedule, file.pool.as_ref().map(Spanned::get_ref)),
            pool: file.pool.as_ref().map(|pool| self.pool(pool)),
            models: self
                .models(file.model.map(|model| ("default".into(), model)).into_iter().chain(file.models).collect()),
            variant: file.variant,
            interruptions: file.interruptions.iter().map(|entry| entry.get_ref().clone()).collect(),
            explore: file.explore,
            ..BenchConfig::default()
        };
        for path in &file.vocabulary {
            let added = SourceText::read(&self.path(path.get_ref()), MIB).and_then(|source| {
                config.vocabulary.add(&source.text).map_err(|error| match error {
                    VocabularyError::Toml(error) => source.toml_problem(&error, 0),
                    other => Problem::new(&source.path, None, other),
                })
            });
            self.problems.extend(added.err());
        }
        self.add_tools(&mut config, file.tools);
        self.add_planning(&mut config, file.planning, file.guard);
        if config.timing.absent_for.0.is_zero() {
            self.problems.push(Problem::new(&self.source.path, None, "`absent_for` must be longer than 0ms"));
        }
        for entry in file.regions.values() {
            if let Err(why) = config.screen(entry.get_ref().display.as_deref()) {
                self.report(entry, why);
            }
        }
        for entry in &file.interruptions {
            let (interruption, mut errors) = (entry.get_ref(), Vec::new());
            let screen = config
                .screen(interruption.display.as_deref())
                .map_err(|error| errors.push(error.to_string()))
                .unwrap_or(0);
            let targets = interruption
                .dismiss
                .iter()
                .flat_map(|action| action.kind.targets())
                .filter_map(|target| target.query());
            for query in targets.chain([&interruption.when]) {
                errors.extend(
                    query
                        .region
                        .as_ref()
                        .and_then(|region| config.region(region, screen).err())
                        .map(|error| error.to_string()),
                );
                let unnamed =
                    query.selector.reference().filter(|(image, _)| find_named(&config.images, image).is_none());
                errors.extend(
                    unnamed.map(|(image, _)| format!("give the image `{image}` a name under [images], and use that")),
                );
            }
            errors.iter().for_each(|why| self.report(entry, why));
        }
        for path in file.images.values() {
            if let Err(error) = vision::picture::load(&self.path(path.get_ref())) {
                self.report(path, error);
            }
        }
        for entry in file.aliases.values() {
            let alias = entry.get_ref();
            if let Err(why) = config.catalog.find(&alias.signal) {
                self.report(entry, why);
            }
            if let Some(name) = alias.region.as_ref().filter(|name| find_named(&config.regions, name).is_none()) {
                self.report(entry, suggest::unknown("region", name, config.regions.keys().map(String::as_str)));
            }
        }
        config
    }

    fn screens(&mut self, file: &mut BenchFile) -> Vec<ScreenConfig> {
        let (mut displays, mut inputs) = (std::mem::take(&mut file.displays), std::mem::take(&mut file.inputs));
        if let Some(display) = file.display.take() {
            if !displays.is_empty() {
                self.report(&display, "use either [display] or [displays.NAME] tables, not both");
            }
            displays.insert(ONLY_DISPLAY.into(), display);
        }
        if let Some(input) = file.input.take() {
            match displays.keys().next() {
                Some(name) if displays.len() == 1 && inputs.is_empty() => {
                    inputs = BTreeMap::from([(name.clone(), input)])
                }
                Some(_) => {
                    self.report(&input, "with several displays, write [inputs.NAME] with the name of the display")
                }
                None => {}
            }
        }
        if displays.is_empty() {
            let example = "the bench has no display; add a [display] table with kind = \"v4l2\", \"vnc\", \"adb\", \"image\" or \"sim\"";
            self.problems.push(Problem::new(&self.source.path, None, example));
        }
        for (name, input) in inputs.iter().filter(|(name, _)| !displays.contains_key(*name)) {
            self.report(input, suggest::unknown("display", name, displays.keys().map(String::as_str)));
        }
        let mut displays: Vec<_> = displays.into_iter().collect();
        displays.sort_by_key(|(_, display)| display.span().start);
        displays.into_iter().map(|(name, display)| self.screen(inputs.remove(&name), name, display)).collect()
    }

    fn screen(
        &mut self,
        input: Option<Spanned<InputConfig>>,
        name: String,
        mut display: Spanned<DisplayConfig>,
    ) -> ScreenConfig {
        match display.get_mut() {
            DisplayConfig::V4l2(capture) => {
                let signs = capture.no_signal.iter_mut().filter_map(|sign| match sign {
                    NoSignalSign::Picture(path) => Some(path),
                    _ => None,
                });
                let edid = if let Some(Edid::File(path)) = &mut capture.edid { Some(path) } else { None };
                let paths = signs.chain(edid).chain(&mut capture.subdevice).chain([&mut capture.device]);
                paths.for_each(|path| *path = self.path(&path));
                if !(1..=240).contains(&capture.fps) || capture.stall_after.0.is_zero() {
                    self.report(&display, "`fps` must be from 1 to 240, and `stall_after` longer than 0ms");
                }
            }
            DisplayConfig::Image { path, .. } => *path = self.path(&path),
            DisplayConfig::Vnc { address, certificate, .. } => {
                *certificate = certificate.as_ref().map(|path| self.path(path));
                if !super::has_port(address) {
                    self.report(&display, "`address` needs a host and a TCP port, like \"127.0.0.1:5900\"");
                }
            }
            _ => {}
        }
        let is_sign_of_life = |alive: &Check| {
            alive.is_momentary() && alive.leaves().iter().any(|leaf| leaf.query().is_some() && !leaf.presence.absent)
        };
        if display.get_ref().alive().is_some_and(|alive| !is_sign_of_life(alive)) {
            self.report(
                &display,
                "`alive` names something that the started application shows, like { text = \"Home\" }",
            );
        }
        if let Some(input) = &input {
            match (input.get_ref(), display.get_ref()) {
                (InputConfig::Vnc { .. }, DisplayConfig::Vnc { .. })
                | (InputConfig::Adb { .. }, _)
                | (InputConfig::Sim {}, DisplayConfig::Sim { .. }) => {}
                (InputConfig::HidGadget(hid) | InputConfig::Uinput(hid), _) => {
                    let errors = [
                        (
                            !template::is_name(&hid.name) || hid.name.len() > 60,
                            "`name` takes up to 60 letters, digits, _ and -",
                        ),
                        (hid.devices.is_empty(), "`devices` is empty"),
                        (hid.range.contains(&0), "`range` holds the highest x and y, such as [1919, 719]"),
                        (hid.mapping.iter().flatten().any(|factor| !factor.is_finite()), "`mapping` holds six numbers"),
                        (self.input_names.contains(&hid.name), "each input needs a `name` of its own"),
                    ];
                    self.input_names.push(hid.name.clone());
                    errors.iter().filter(|(is_violated, _)| *is_violated).for_each(|(_, why)| self.report(input, why));
                }
                _ => self.report(input, "this input works through its display, which must be of the same `kind`"),
            }
        }
        ScreenConfig { name, display: display.into_inner(), input: input.map(Spanned::into_inner) }
    }

    fn pool(&mut self, written: &Spanned<super::PoolConfig>) -> super::PoolConfig {
        let mut pool = written.get_ref().clone();
        pool.first_error().inspect(|why| self.report(written, why));
        pool.credentials.iter_mut().chain(&mut pool.certificate).for_each(|path| *path = self.path(&path));
        pool
    }

    fn schedule(&mut self, entries: &[Spanned<ScheduleEntry>], pool: Option<&super::PoolConfig>) -> Vec<ScheduleEntry> {
        let mut schedule: Vec<ScheduleEntry> = Vec::new();
        for written in entries {
            let mut entry = written.get_ref().clone();
            let is_twice = schedule.iter().any(|other| other.name == entry.name);
            entry
                .first_error(pool)
                .or(is_twice.then_some("each schedule needs a `name` of its own"))
                .inspect(|why| self.report(written, why));
            entry.plans.iter_mut().chain(&mut entry.watch).for_each(|path| *path = self.path(&path));
            schedule.push(entry);
        }
        schedule
    }

    fn power(&mut self, mut power: Spanned<PowerConfig>) -> PowerConfig {
        match power.get_mut() {
            PowerConfig::Serial { device, .. } => *device = self.path(&device),
            PowerConfig::Command { on, off, cycle, .. }
                if on.is_empty() || off.is_empty() || *cycle == Some(Vec::new()) =>
            {
                self.report(&power, "a command is a program and its arguments, like [\"relay\", \"1\", \"on\"]");
            }
            _ => {}
        }
        power.into_inner()
    }

    fn doip(&mut self, entry: &Spanned<DoipTable>) -> DoipEntity {
        let mut errors = Vec::new();
        let entity = entry.get_ref().resolve(&mut errors);
        errors.iter().for_each(|why| self.report(entry, why));
        entity
    }

    fn catalog(&mut self, file: &BenchFile) -> Catalog {
        let mut buses: Vec<_> = file.can.iter().map(|entry| (entry.span(), Some(self.bus(entry)))).collect();
        buses.extend(file.modbus.iter().map(|entry| (entry.span(), field::load(self, entry))));
        buses.extend(file.mqtt.iter().map(|entry| (entry.span(), field::load(self, entry))));
        buses.extend(file.opcua.iter().map(|entry| (entry.span(), field::load(self, entry))));
        let mut catalog =
            Catalog { doip: file.doip.iter().map(|entry| self.doip(entry)).collect(), ..Catalog::default() };
        for (span, bus) in buses.into_iter().filter_map(|(span, bus)| Some((span, bus?))) {
            if catalog.buses.iter().any(|other| other.name == bus.name) {
                self.problems.push(self.source.problem_at(span.start, "each bus needs a `name` of its own"));
            }
            catalog.buses.push(bus.into());
        }
        catalog
    }

    fn bus(&mut self, entry: &Spanned<BusTable>) -> Bus {
        let (mut database, mut errors) = (Database::default(), Vec::new());
        for path in &entry.get_ref().dbc {
            match Database::load(&self.path(path)) {
                Ok(loaded) => database.extend(loaded),
                Err(error) => self.report(entry, error),
            }
        }
        let paths: Vec<PathBuf> = entry.get_ref().arxml.iter().map(|path| self.path(path)).collect();
        match arxml::load(&paths, entry.get_ref().cluster.as_deref()) {
            Ok(loaded) => database.extend(loaded),
            Err(error) => self.report(entry, error),
        }
        let bus = entry.get_ref().resolve(database, &mut errors);
        errors.iter().for_each(|why| self.report(entry, why));
        bus
    }
}
