//! The 22 types of primitive, and where their fields lie.

/// The type of a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Kind {
    /// A triangle of one colour.
    FlatTriangle = 1,
    /// A textured triangle of one colour.
    FlatTexturedTriangle = 2,
    /// A quad of one colour.
    FlatQuad = 3,
    /// A textured quad of one colour.
    FlatTexturedQuad = 4,
    /// A triangle with a colour at each corner.
    GouraudTriangle = 5,
    /// A textured triangle with a colour at each corner.
    GouraudTexturedTriangle = 6,
    /// A quad with a colour at each corner.
    GouraudQuad = 7,
    /// A textured quad with a colour at each corner.
    GouraudTexturedQuad = 8,
    /// A sprite that is anchored at its top.
    TopSprite = 10,
    /// A sprite that is anchored at its bottom.
    BottomSprite = 11,
    /// A triangle with one colour and one normal.
    LitFlatTriangle = 12,
    /// A textured triangle with one colour and one normal.
    LitFlatTexturedTriangle = 13,
    /// A quad with one colour and one normal.
    LitFlatQuad = 14,
    /// A textured quad with one colour and one normal.
    LitFlatTexturedQuad = 15,
    /// A triangle with a colour and a normal at each corner.
    LitGouraudTriangle = 16,
    /// A textured triangle with a colour and a normal at each corner.
    LitGouraudTexturedTriangle = 17,
    /// A quad with a colour and a normal at each corner.
    LitGouraudQuad = 18,
    /// A textured quad with a colour and a normal at each corner.
    LitGouraudTexturedQuad = 19,
    /// A point of a curve.
    Spline = 20,
    /// A light with a direction.
    DistantLight = 21,
    /// A light with a position.
    PointLight = 22,
    /// A light with a position and a cone.
    SpotLight = 23,
}

impl Kind {
    /// The type that a file calls `code`, if there is one.
    #[inline]
    pub const fn from_code(code: u16) -> Option<Self> {
        Some(match code {
            1 => Self::FlatTriangle,
            2 => Self::FlatTexturedTriangle,
            3 => Self::FlatQuad,
            4 => Self::FlatTexturedQuad,
            5 => Self::GouraudTriangle,
            6 => Self::GouraudTexturedTriangle,
            7 => Self::GouraudQuad,
            8 => Self::GouraudTexturedQuad,
            10 => Self::TopSprite,
            11 => Self::BottomSprite,
            12 => Self::LitFlatTriangle,
            13 => Self::LitFlatTexturedTriangle,
            14 => Self::LitFlatQuad,
            15 => Self::LitFlatTexturedQuad,
            16 => Self::LitGouraudTriangle,
            17 => Self::LitGouraudTexturedTriangle,
            18 => Self::LitGouraudQuad,
            19 => Self::LitGouraudTexturedQuad,
            20 => Self::Spline,
            21 => Self::DistantLight,
            22 => Self::PointLight,
            23 => Self::SpotLight,
            _ => return None,
        })
    }

    /// What a file calls it.
    pub const fn code(self) -> u16 {
        self as u16
    }

    #[inline(always)]
    pub(super) const fn shape(self) -> Shape {
        const PLAIN: bool = false;
        const TEXTURED: bool = true;
        const fn polygon(corners: usize, normals: usize, textured: bool, colours: usize) -> Shape {
            Shape::Polygon(PolygonShape {
                corners,
                normals,
                textured,
                colours,
            })
        }
        match self {
            Self::FlatTriangle => polygon(3, 0, PLAIN, 1),
            Self::FlatTexturedTriangle => polygon(3, 0, TEXTURED, 1),
            Self::FlatQuad => polygon(4, 0, PLAIN, 1),
            Self::FlatTexturedQuad => polygon(4, 0, TEXTURED, 1),
            Self::GouraudTriangle => polygon(3, 0, PLAIN, 3),
            Self::GouraudTexturedTriangle => polygon(3, 0, TEXTURED, 3),
            Self::GouraudQuad => polygon(4, 0, PLAIN, 4),
            Self::GouraudTexturedQuad => polygon(4, 0, TEXTURED, 4),
            Self::LitFlatTriangle => polygon(3, 1, PLAIN, 1),
            Self::LitFlatTexturedTriangle => polygon(3, 1, TEXTURED, 1),
            Self::LitFlatQuad => polygon(4, 1, PLAIN, 1),
            Self::LitFlatTexturedQuad => polygon(4, 1, TEXTURED, 1),
            Self::LitGouraudTriangle => polygon(3, 3, PLAIN, 3),
            Self::LitGouraudTexturedTriangle => polygon(3, 3, TEXTURED, 3),
            Self::LitGouraudQuad => polygon(4, 4, PLAIN, 4),
            Self::LitGouraudTexturedQuad => polygon(4, 4, TEXTURED, 4),
            Self::TopSprite | Self::BottomSprite => Shape::Sprite,
            Self::Spline => Shape::Spline,
            Self::DistantLight => Shape::DistantLight,
            Self::PointLight => Shape::PointLight,
            Self::SpotLight => Shape::SpotLight,
        }
    }
}

/// What follows a primitive's type and flags.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Polygon(PolygonShape),
    Sprite,
    Spline,
    DistantLight,
    PointLight,
    SpotLight,
}

/// A polygon is 16-bit words, then bytes that never move: texture coordinates, padding to a multiple
/// of four, and colours.
#[derive(Clone, Copy)]
pub(super) struct PolygonShape {
    pub corners: usize,
    pub normals: usize,
    pub textured: bool,
    pub colours: usize,
}

impl PolygonShape {
    #[inline(always)]
    pub const fn words(self) -> usize {
        self.corners + self.normals + if self.textured { 3 } else { 0 }
    }

    #[inline(always)]
    const fn unpadded(self) -> usize {
        2 * (self.words() + if self.textured { self.corners } else { 0 })
    }

    #[inline(always)]
    pub const fn padding(self) -> usize {
        self.unpadded() % 4
    }

    #[inline(always)]
    pub const fn size(self) -> usize {
        self.unpadded() + self.padding() + 4 * self.colours
    }
}
