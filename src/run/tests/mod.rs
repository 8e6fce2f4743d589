//! The rules of a verdict, on scripted timelines: a controlled clock, and lamps and pictures that need no OCR.

mod examples;
mod properties;
mod scripted;
