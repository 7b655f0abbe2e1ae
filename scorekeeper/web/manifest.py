"""What a phone needs to give the program an icon of its own."""


def build_manifest(home: str, *, start: str, icon: str) -> dict[str, object]:
    image = {"src": icon, "sizes": "512x512", "purpose": "any maskable", "type": "image/png"}
    return {
        "name": "Pinochle Scorekeeper",
        "short_name": "Pinochle",
        "start_url": start,
        "scope": home,
        "display": "standalone",
        "theme_color": "#14503a",
        "background_color": "#14503a",
        "icons": [image],
    }
