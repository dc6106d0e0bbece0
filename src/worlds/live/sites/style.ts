export const STYLE = `
* { box-sizing: border-box; margin: 0; }
body { background: #f4f5f7; color: #171b22; font: 16px/1.5 Inter, "Segoe UI", "Helvetica Neue", Arial, sans-serif; }
header { display: flex; align-items: center; gap: 28px; padding: 12px 32px; background: var(--brand); color: #fff; }
header b { font-size: 20px; }
nav { display: flex; gap: 6px; }
nav a { padding: 6px 14px; border-radius: 8px; color: #fff; }
nav a[aria-current] { background: #ffffff30; }
main { display: grid; gap: 16px; max-width: 1000px; margin: 0 auto; padding: 24px 20px; }
h1 { font-size: 24px; }
h2 { font-size: 18px; }
p { white-space: pre-line; overflow-wrap: anywhere; }
a { color: var(--brand); font-weight: 600; text-decoration: none; }
.card { display: grid; align-content: start; gap: 12px; padding: 20px; border: 1px solid #d9dde3; border-radius: 12px; background: #fff; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(260px, 1fr)); align-items: start; gap: 16px; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 10px; }
.muted { color: #566070; }
.figure { font-size: 30px; font-weight: 700; }
.picture { display: grid; place-items: center; height: 130px; border-radius: 8px; background: color-mix(in srgb, var(--brand) 10%, #fff); color: var(--brand); font-size: 56px; font-weight: 700; }
.picture::before { content: attr(data-initial); }
[role="status"], [role="alert"] { padding: 12px 16px; border-radius: 10px; background: #dcf5e5; color: #14532d; font-weight: 600; }
[role="alert"] { background: #fde4e4; color: #8f1d1d; }
label { display: block; margin-bottom: 4px; color: #566070; font-size: 14px; }
input, textarea, select { width: 100%; padding: 9px 12px; border: 1px solid #c3c9d2; border-radius: 8px; background: #fff; font: inherit; }
button, .button { padding: 9px 20px; border: 1px solid #c3c9d2; border-radius: 8px; background: #fff; color: inherit; font: inherit; font-weight: 600; cursor: pointer; }
.primary { border-color: var(--brand); background: var(--brand); color: #fff; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 11px 8px; border-bottom: 1px solid #e4e7eb; text-align: left; overflow-wrap: anywhere; }
th { color: #566070; font-size: 14px; }
tr:last-child td { border: 0; }
`;
