<!-- A small session tree: the chosen path lit, and a branch that was left. -->
<script lang="ts"></script>

<svg viewBox="0 0 232 84" width="232" height="84" aria-hidden="true">
  <path d="M40 42c16 0 12-30 28-30M40 42c16 0 12 30 28 30M132 42c16 0 12 15 28 15" />
  <path class="left" d="M132 12h28" />
  <path class="lit" d="M40 42h28M132 42c16 0 12-4 28-4" />
  <rect x="2" y="33" width="38" height="18" rx="5" />
  <rect x="68" y="3" width="64" height="18" rx="5" />
  <rect x="68" y="33" width="64" height="18" rx="5" />
  <rect x="68" y="63" width="64" height="18" rx="5" />
  <rect class="left" x="160" y="4" width="52" height="16" rx="5" />
  <rect class="lit chosen" x="160" y="29" width="70" height="18" rx="5" />
  <rect x="160" y="52" width="52" height="16" rx="5" />
</svg>

<style>
  svg {
    margin-bottom: 12px;
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 1.5;
  }

  rect {
    fill: var(--surface);
  }

  .left {
    fill: none;
    stroke-dasharray: 3 3;
  }

  .lit {
    stroke: var(--accent);
  }

  .chosen {
    fill: var(--accent-soft);
  }
</style>
