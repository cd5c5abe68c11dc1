"""A small project with a helper of each visibility, in several languages."""

FILES = {
    "go.mod": "module example.com/shop\n",
    "billing/money.go": """package billing

// RoundToCents rounds an amount half to even.
func RoundToCents(amount float64) float64 {
	scaled := amount * 100
	return math.RoundToEven(scaled) / 100
}

func maskCardNumber(number string) string {
	tail := number[len(number)-4:]
	return strings.Repeat("*", len(number)-4) + tail
}

func isExpiredCoupon(coupon Coupon) bool {
	now := time.Now()
	return coupon.Until.Before(now)
}

func expireCoupon(coupon *Coupon) {
	now := time.Now()
	coupon.Until = now
}
""",
    "web/format.ts": """function truncateLabel(label: string, width: number): string {
  if (label.length <= width) return label;
  return label.slice(0, width - 1) + "…";
}

export function renderBasket(items: Item[]): string {
  function pluralizeNoun(noun: string, count: number) {
    return count === 1 ? noun : noun + "s";
  }
  return items.map((item) => pluralizeNoun(item.name, item.count)).join();
}
""",
    "shop/stock.py": '''def read_warehouse_cfg(path):
    with open(path, "rb") as file:
        return tomllib.load(file)


def write_warehouse_report(path, rows):
    """Writes one line for each shelf."""
    with open(path, "w") as file:
        file.writelines(rows)


class Shelf:
    def _restock_threshold(self, weekly_sales):
        margin = weekly_sales // 2
        return weekly_sales + margin
''',
    "tests/helpers.py": """def fake_customer(name):
    customer = {"name": name}
    return customer
""",
    "tests/test_stock.py": "def test_zeppelin_delivery():\n    assert True\n",
}
