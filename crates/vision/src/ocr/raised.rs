//! A unit that is set small and high after a large number. A detector may see its degree sign alone.

use crate::frame::Frame;
use crate::geometry::Rect;
use crate::ink::Ink;
use crate::picture;

/// The `line`, with the letter after it if it is such a degree sign and none of the `lines` has that letter.
pub fn with_letter(frame: &Frame, line: Rect, lines: &[Rect]) -> Rect {
    let is_number = |other: &&Rect| {
        other.h >= 3 * line.h
            && (other.x..other.right() + other.h / 2).contains(&line.x)
            && line.right() > other.right()
            && (other.y..other.centre().y).contains(&line.centre().y)
    };
    let Some(number) = lines.iter().find(is_number).filter(|_| 2 * line.w <= 3 * line.h) else { return line };
    let room = Rect::new(line.x, line.y - 2, line.w + number.h * 2 / 3, number.h * 2 / 3).clipped(frame.bounds());
    let own = frame.crop(room);
    let marks = Ink::of(&own, picture::bounds(&own)).solid_marks();
    let is_letter = |mark: &Rect| {
        mark.h > line.h && mark.gap_x(line) <= line.w / 2 && !lines.iter().any(|other| other.contains(mark.centre()))
    };
    let letter = marks.iter().map(|mark| mark.moved(room.x, room.y)).find(is_letter);
    letter.map_or(line, |letter| line.union(letter.grown(4, 4)).clipped(frame.bounds()))
}
