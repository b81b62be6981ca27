export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --card: #f3f5f7; --ink: #1b2127; --faint: #56616c; --line: #dbe0e5; --gain: #1f7a8c; --loss: #c2410c; --before: #b9c2cb; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14181c; --card: #1e242a; --ink: #e5e9ed; --faint: #9ba7b3; --line: #313941; --gain: #4fb6c9; --loss: #fb923c; --before: #4d5864; }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 68rem; margin: 0 auto; padding: 1rem 1.25rem 4rem; }
h1 { margin: 1rem 0 0; color: var(--faint); font-size: 1rem; font-weight: 500; }
h1 + p { margin: 0.25rem 0 1.25rem; color: var(--ink); font-size: 1.4rem; font-weight: 600; line-height: 1.3; }
h2 { margin: 2.5rem 0 0.5rem; font-size: 1.2rem; }
h3 { margin: 1.5rem 0 0.5rem; font: 600 0.85rem ui-monospace, monospace; overflow-wrap: anywhere; }
p { max-width: 56rem; margin: 0.4rem 0; color: var(--faint); overflow-wrap: anywhere; }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr)); gap: 0.75rem; }
dl div { padding: 0.75rem 1rem; border-radius: 8px; background: var(--card); }
dt, th, figcaption { color: var(--faint); font-size: 0.85rem; font-weight: 500; }
dd { margin: 0; font-size: 1.4rem; font-weight: 600; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.6rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
tr > :first-child { min-width: 9rem; padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.charted tr > :last-child { width: 26%; min-width: 7rem; padding-left: 1.5rem; text-align: left; }
.chart span { display: block; height: 0.8rem; border-radius: 0 3px 3px 0; print-color-adjust: exact; }
.bars { margin-bottom: 1.25rem; padding: 1rem 1.25rem; border-radius: 8px; background: var(--card); }
.bars i { display: inline-block; height: 0.85rem; border-radius: 2px; print-color-adjust: exact; }
.bars figcaption i { width: 0.85rem; margin-right: 0.4rem; vertical-align: -0.1rem; }
.bars figcaption i + i { margin-left: 1rem; }
.row { display: grid; grid-template-columns: minmax(4.5rem, 1fr) 6fr 6.5rem; gap: 0.75rem; align-items: center; margin-top: 0.7rem; }
.row > span { overflow-wrap: anywhere; }
.row > b { text-align: right; }
.bar { display: flex; gap: 0.4rem; align-items: center; color: var(--faint); line-height: 1.15; }
.bar i { flex: none; }
code { padding: 0.1rem 0.3rem; border-radius: 4px; background: var(--card); color: var(--ink); }
summary { margin-top: 2.5rem; font-size: 1.2rem; font-weight: 600; cursor: pointer; }
.before { background: var(--before); }
.gain { background: var(--gain); }
.loss { background: var(--loss); }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0.75rem; }
figure { min-width: 0; margin: 0; }
pre { max-height: 26rem; margin: 0; padding: 0.75rem; overflow: auto; border-radius: 8px; background: var(--card); font-size: 0.75rem; white-space: pre-wrap; overflow-wrap: anywhere; }
`;
