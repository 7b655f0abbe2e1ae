missed = []


def print_heading(text):
    print(f"\n{text}", flush=True)


def print_figure(name, value, unit="", *, most=None, least=None, beside=""):
    met = (most is None or value <= most) and (least is None or value >= least)
    target = f"at most {most}" if most is not None else f"at least {least}" if least else ""
    number = f"{value:,}" if isinstance(value, int) else f"{value:,.{1 if value > 20 else 2}f}"
    notes = "; ".join(filter(None, [target, beside]))
    print(f"  {name:<46}{number:>10} {unit:<5}{notes}{'' if met else '  MISSED'}", flush=True)
    if not met:
        missed.append(name)


def compute_percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
