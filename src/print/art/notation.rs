//! The shapes of the files in `figures/`, which are written much as SVG's paths are.
//!
//! | | |
//! |---|---|
//! | `M x y`, `L x y …`, `Q …`, `C …`, `Z` | start, lines, curves and close, as in SVG |
//! | `Y` | close with the mirror image of the outline so far, about x = 50 |
//! | `O x y radius`, `E x y across down` | a circle, an ellipse |
//! | `R x y width height radius` | a rectangle with round corners |

use crate::print::draw::{Area, Outline, Path, Spot};

/// The handles of a line or a curve, and last where it ends.
type Stretch = Vec<Spot>;

pub fn path(notation: &str) -> Option<Path> {
    let (mut outline, mut open) = (Outline::default(), Vec::<Stretch>::new());
    let letters = notation.chars().filter(char::is_ascii_uppercase);
    for (letter, numbers) in letters.zip(notation.split(|c: char| c.is_ascii_uppercase()).skip(1)) {
        let numbers: Vec<f32> =
            numbers.split_whitespace().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        match (letter, numbers.as_slice()) {
            ('M', [x, y]) => {
                outline.start((*x, *y));
                open = vec![vec![(*x, *y)]];
            }
            ('L' | 'Q' | 'C', numbers) => {
                let spots = 1 + "LQC".find(letter)?;
                for numbers in numbers.chunks(2 * spots) {
                    let stretch: Stretch =
                        numbers.as_chunks().0.iter().map(|[x, y]| (*x, *y)).collect();
                    (stretch.len() == spots).then(|| extend(&mut outline, &stretch))?;
                    open.push(stretch);
                }
            }
            ('Z', []) => outline.close(),
            ('Y', []) => close_with_mirror_image(&mut outline, &open)?,
            ('O', [x, y, radius]) => outline.circle((*x, *y), *radius),
            ('E', [x, y, across, down]) => outline.ellipse((*x, *y), *across, *down),
            ('R', [x, y, width, height, radius]) => {
                outline.rounded(Area::new(*x, *y, *width, *height), *radius);
            }
            _ => return None,
        }
    }
    outline.finish()
}

fn extend(outline: &mut Outline, stretch: &[Spot]) {
    match *stretch {
        [end] => outline.to(end),
        [handle, end] => outline.bend(handle, end),
        [first, second, end] => outline.curve(first, second, end),
        _ => outline,
    };
}

fn close_with_mirror_image(outline: &mut Outline, half: &[Stretch]) -> Option<()> {
    let mut spots = half.iter().flatten().rev().map(|(x, y)| (100.0 - x, *y));
    outline.to(spots.next()?);
    for stretch in half.iter().skip(1).rev() {
        extend(outline, &spots.by_ref().take(stretch.len()).collect::<Stretch>());
    }
    outline.close();
    Some(())
}
