"""The fonts that ranks are set in, by Debian package. They are only drawn from; none is shipped."""

from pathlib import Path

from dealer.errors import DealerError

FOLDER = Path("/usr/share/fonts")

# Each line is a family, and families are picked equally often.
PACKAGES = {
    "fonts-adf-berenis": ["BerenisADFPro-Regular BerenisADFPro-Bold"],
    "fonts-adf-tribun": [
        "TribunADFStd-Cond TribunADFStd-BoldCond TribunADFStd-Medium TribunADFStd-ExtraBold"
    ],
    "fonts-adf-verana": ["Verana-Regular Verana-Bold"],
    "fonts-bebas-neue": ["BebasNeue-Book BebasNeue-Regular BebasNeue-Bold"],
    "fonts-cmu": ["cmunrm cmunbx cmunrb", "cmunorm cmunobx", "cmuntt cmuntb cmunssdc"],
    "fonts-crosextra-caladea": ["Caladea-Regular Caladea-Bold"],
    "fonts-dejavu-core": ["DejaVuSans DejaVuSans-Bold", "DejaVuSerif DejaVuSerif-Bold"],
    "fonts-dosis": ["Dosis-Medium Dosis-Bold"],
    "fonts-league-spartan": ["LeagueSpartan-Regular LeagueSpartan-SemiBold"],
    "fonts-linuxlibertine": ["LinLibertine_R LinLibertine_RB LinBiolinum_RB"],
    "fonts-oldstandard": ["OldStandard-Regular OldStandard-Bold"],
    "fonts-open-sans": ["OpenSans-CondBold OpenSans-CondLight OpenSans-Semibold"],
    "fonts-paratype": ["PTF55F PTF75F PTZ55F", "PTN57F PTN77F"],
    "fonts-roboto-slab": ["RobotoSlab-Light RobotoSlab-Regular RobotoSlab-Bold"],
    "fonts-roboto-unhinted": ["RobotoCondensed-Regular RobotoCondensed-Bold Roboto-Black"],
    "fonts-routed-gothic": ["routed-gothic routed-gothic-narrow"],
    "fonts-sil-charis": ["CharisSIL-Regular CharisSIL-Bold"],
    "fonts-urw-base35": [
        "C059-Roman C059-Bold",
        "NimbusRoman-Regular NimbusRoman-Bold",
        "NimbusSans-Regular NimbusSans-Bold NimbusSansNarrow-Bold",
        "NimbusMonoPS-Bold",
        "P052-Roman P052-Bold",
        "URWBookman-Light URWBookman-Demi",
        "URWGothic-Book URWGothic-Demi",
    ],
    "fonts-yanone-kaffeesatz": ["YanoneKaffeesatz-Regular YanoneKaffeesatz-Bold"],
}


def installed_families(folder: Path = FOLDER) -> list[list[Path]]:
    """Every font must be there: with others, the same seed would give other models."""
    found = {path.stem: path for path in sorted(folder.rglob("*.[ot]tf"))}
    missing = [name for name, families in PACKAGES.items() if set(" ".join(families).split()) - found.keys()]
    if missing:
        raise DealerError(f"fonts are missing; run: sudo apt install {' '.join(missing)}")
    return [[found[font] for font in family.split()] for families in PACKAGES.values() for family in families]
