import { useMemo } from "react";
import { encode } from "uqr";

/** Always dark on light, whatever the theme: many cameras cannot read the reverse. */
export function QrCode({ text, size = 132 }: { text: string; size?: number }) {
  const { modules, path } = useMemo(() => {
    const { data } = encode(text, { border: 3 });
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { modules: data.length, path: squares.join("") };
  }, [text]);
  return (
    <svg role="img" aria-label={`QR code for ${text}`} viewBox={`0 0 ${modules} ${modules}`} width={size} height={size}>
      <rect width={modules} height={modules} rx="2" fill="#fff" />
      <path d={path} fill="#23202b" shapeRendering="crispEdges" />
    </svg>
  );
}
