import sys

from tests.bench import (
    big_book,
    club,
    long_import,
    night,
    odds,
    phone,
    photo,
    pocket,
    report,
    season,
    throughput,
)

PARTS = {
    "phone": phone.run,
    "pocket": pocket.run,
    "book": big_book.run,
    "club": club.run,
    "night": night.run,
    "season": season.run,
    "odds": odds.run,
    "photo": photo.run,
    "import": long_import.run,
    "server": throughput.run,
    "load": throughput.run_load_test,
}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
sys.exit(f"Missed: {'; '.join(report.missed)}" if report.missed else 0)
