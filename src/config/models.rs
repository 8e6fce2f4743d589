//! The bench file's `[model]` and `[models.NAME]` tables.

use std::collections::BTreeMap;
use std::path::PathBuf;

use reqwest::Url;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::ModelConfigError;
use crate::step::PlanDuration;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    OpenaiChat,
    Openai,
    Anthropic,
    Gemini,
    Lux,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub enum Coordinates {
    /// Of the picture that the model is sent.
    #[serde(rename = "pixels")]
    Pixels,
    #[serde(rename = "0-1000")]
    Thousandths,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelConfig {
    pub provider: Provider,
    /// As the provider knows it.
    pub name: String,
    url: Option<String>,
    key: Option<String>,
    pub key_header: Option<String>,
    /// Prints a bearer token, which expires.
    pub token_command: Option<Vec<String>>,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    pub proxy: Option<String>,
    pub ca_file: Option<PathBuf>,
    pub timeout: Option<PlanDuration>,
    pub retries: Option<u8>,

    vision: Option<bool>,
    coordinates: Option<Coordinates>,
    pub image_size: Option<u32>,
    image_multiple: Option<u32>,
    pub jpeg_quality: Option<u8>,

    pub thinking: Option<String>,
    pub language: Option<String>,
    pub max_tokens: Option<u32>,
    pub temperature: Option<f64>,
    pub force_tools: Option<bool>,
    /// Merged into each request.
    #[serde(default)]
    pub extra: Map<String, Value>,
}

impl Provider {
    /// Its maker's address, and the variable in which its maker's tools look for a key.
    fn maker_defaults(self) -> (&'static str, &'static str) {
        match self {
            Self::OpenaiChat | Self::Openai => ("https://api.openai.com/v1", "OPENAI_API_KEY"),
            Self::Anthropic => ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
            Self::Gemini => ("https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY"),
            Self::Lux => ("https://api.agiopen.org/v1", "OAGI_API_KEY"),
        }
    }
}

impl ModelConfig {
    pub fn base(&self) -> Result<Url, ModelConfigError> {
        let url = Url::parse(self.url.as_deref().unwrap_or(self.provider.maker_defaults().0)).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or(ModelConfigError::InvalidUrl)
    }

    pub fn is_on(&self, domain: &str) -> bool {
        self.base()
            .is_ok_and(|url| url.domain().is_some_and(|host| format!(".{host}").ends_with(&format!(".{domain}"))))
    }

    /// A template. The maker's variable is used only towards the maker, so that it reaches no other server.
    pub fn key(&self) -> Result<Option<String>, ModelConfigError> {
        let (maker_defaults, variable) = self.provider.maker_defaults();
        if self.key.is_some()
            || self.token_command.is_some()
            || self.base()?.domain().is_none_or(|host| !maker_defaults.contains(&format!("//{host}/")))
        {
            return Ok(self.key.clone());
        }
        std::env::var(variable).map(Some).map_err(|_| ModelConfigError::NoKey { variable })
    }

    pub fn has_vision(&self) -> bool {
        self.vision.unwrap_or(true)
    }

    /// Such a model rejects a request to turn its reasoning off.
    pub fn always_reasons(&self) -> bool {
        self.is_of(&["opus55", "sonnet55", "haiku55", "fable", "gpt6astra"])
            || self.name.starts_with("gpt-") && self.name.ends_with("-chat-latest")
    }

    /// A setting that its provider is known to reject.
    pub fn warning(&self) -> Option<String> {
        let advice = match self.provider {
            Provider::OpenaiChat if self.is_of(&["gpt6astra"]) => {
                "takes no tools on this API; write provider = \"openai\""
            }
            Provider::Anthropic if self.temperature.is_some() => {
                "may reject `temperature`, as Claude Opus 4.7 and later do"
            }
            _ => return None,
        };
        Some(format!("the model {} {advice}", self.name))
    }

    pub fn is_of(&self, families: &[&str]) -> bool {
        let name = self.name.to_lowercase().replace(['-', '_', '.', ' '], "");
        families.iter().any(|family| name.contains(family))
    }

    fn counts_resized_pixels(&self) -> bool {
        self.is_of(&["qwen25vl", "uitars15"])
    }

    pub fn coordinates(&self) -> Coordinates {
        let is_normalised = matches!(self.provider, Provider::Gemini | Provider::Lux)
            || self.is_of(&["qwen3", "qwen2vl", "uitars", "gemini"]) && !self.counts_resized_pixels();
        self.coordinates.unwrap_or(if is_normalised { Coordinates::Thousandths } else { Coordinates::Pixels })
    }

    /// Sides that are multiples of this are not resized again by the server.
    pub fn image_multiple(&self) -> u32 {
        self.image_multiple.unwrap_or(if self.counts_resized_pixels() { 28 } else { 1 })
    }

    pub(super) fn first_error(&self) -> Option<String> {
        let is_outside = |value: Option<u32>, min, max| value.is_some_and(|value| !(min..=max).contains(&value));
        let errors = [
            (self.name.trim().is_empty(), "the model's `name` is empty"),
            (is_outside(self.image_size, 128, 8192), "`image_size` is from 128 to 8192"),
            (is_outside(self.image_multiple, 1, 128), "`image_multiple` is from 1 to 128"),
            (is_outside(self.jpeg_quality.map(u32::from), 1, 100), "`jpeg_quality` is from 1 to 100"),
            (is_outside(self.retries.map(u32::from), 0, 10), "`retries` is at most 10"),
            (
                self.token_command.as_ref().is_some_and(|words| words.is_empty() || self.key.is_some()),
                "`token_command` is a program and its arguments, in place of `key`",
            ),
            (self.provider == Provider::Lux && !self.has_vision(), "Lux works from pictures alone"),
        ];
        self.base()
            .err()
            .map(|error| error.to_string())
            .or(errors.into_iter().find(|(is_violated, _)| *is_violated).map(|(_, why)| why.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model(provider: &str, more: &str) -> ModelConfig {
        toml::from_str(&format!("provider = '{provider}'\n{more}")).unwrap()
    }

    #[test]
    fn each_family_has_its_coordinates() {
        let of = |name: &str| {
            Some(model("openai-chat", &format!("name = '{name}'")))
                .map(|model| (model.coordinates(), model.image_multiple()))
        };
        assert_eq!(of("Qwen/Qwen3-VL-8B"), Some((Coordinates::Thousandths, 1)));
        assert_eq!(of("qwen2.5vl:7b"), Some((Coordinates::Pixels, 28)));
        assert_eq!(of("UI-TARS-1.5-7B"), Some((Coordinates::Pixels, 28)));
        assert_eq!(of("gpt-6-luna"), Some((Coordinates::Pixels, 1)));
    }

    #[test]
    fn a_makers_key_is_not_sought_for_another_host() {
        assert_eq!(model("openai", "name = 'x'\nurl = 'https://openai.com.example/v1'").key(), Ok(None));
        assert_ne!(model("openai", "name = 'x'").key(), Ok(None));
        assert!(model("openai", "name = 'x'\nurl = 'https://rack.openai.azure.com/openai/v1'").is_on("azure.com"));
    }
}
