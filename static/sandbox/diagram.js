// Turns Mermaid source into the text of an SVG file. The app shows that as an image, where nothing runs or loads.
{
  const LARGEST_SVG = 3_000_000;
  const READING_WIDTH = 670;

  const settings = (/** @type {Theme} */ { mode, tokens }) => {
    const series = Array.from({ length: 12 }, (_, index) => tokens[`series-${(index % 8) + 1}`]);
    const numbered = series.flatMap((colour, index) => [
      [`pie${index + 1}`, colour],
      [`git${index}`, colour],
      [`cScale${index}`, tokens['border-strong']],
      [`cScaleInv${index}`, colour],
      [`cScaleLabel${index}`, tokens.text],
    ]);
    return {
      startOnLoad: false,
      securityLevel: 'strict',
      theme: 'base',
      gantt: { useWidth: READING_WIDTH },
      themeVariables: {
        ...Object.fromEntries(numbered),
        darkMode: mode === 'dark',
        fontSize: '14px',
        background: tokens.surface,
        primaryColor: tokens.bubble,
        primaryTextColor: tokens.text,
        primaryBorderColor: tokens.accent,
        secondaryColor: tokens.card,
        tertiaryColor: tokens.card,
        tertiaryBorderColor: tokens['border-strong'],
        edgeLabelBackground: tokens.surface,
        lineColor: tokens.muted,
        textColor: tokens.text,
        noteBkgColor: tokens['warn-surface'],
        noteBorderColor: tokens.warn,
        noteTextColor: tokens.text,
        pieOpacity: '1',
        pieStrokeColor: tokens.surface,
        pieOuterStrokeColor: tokens.surface,
        pieSectionTextColor: tokens.surface,
        xyChart: { backgroundColor: tokens.surface, plotColorPalette: series.join() },
      },
    };
  };

  app.hear(async ({ source, theme }) => {
    try {
      mermaid.initialize(settings(theme));
      const { svg, width, height } = await mermaid.render('diagram', source);
      if (svg.length > LARGEST_SVG) return app.tell({ type: 'oversized' });
      // As a file it needs a size, and the background that its colours were chosen for.
      const picture = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
      picture.setAttribute('width', String(width));
      picture.setAttribute('height', String(height));
      picture.setAttribute('style', `${picture.getAttribute('style') ?? ''};max-width:none;background:${theme.tokens.surface}`);
      app.tell({ type: 'diagram', svg: new XMLSerializer().serializeToString(picture), width: Math.ceil(width), height: Math.ceil(height) });
    } catch (error) {
      app.tell({ type: 'error', message: (error instanceof Error && error.message) || String(error) });
    }
  });
}
