//! Reading pictures: text, reference images, colours, widgets, icons and change. Knows no device and no time.

pub mod change;
pub mod color;
pub mod content;
pub mod control;
pub mod field;
pub mod frame;
pub mod geometry;
pub mod glyph;
pub mod ink;
pub mod lamp;
pub mod layout;
pub mod ocr;
pub mod picture;
pub mod placement;
pub mod reference;
mod shapes;
pub mod submenu;
pub mod switch;
#[cfg(test)]
mod testing;
pub mod text;
pub mod widget;
