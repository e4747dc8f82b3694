// A link to hand on: copied, shared or scanned.
import { useId, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { copyFrom } from "../device/files";
import { Button, IconButton } from "./Button";

function QrCode({ link, label }: { link: string; label: string }) {
  const { data, size } = encode(link, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code: ${label}`}>
      <path d={squares.join("")} />
    </svg>
  );
}

export function LinkBox({ label, link }: { label: string; link: string }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const [scan, setScan] = useState(false);
  const isLink = link.startsWith("http");
  const copy = async () => {
    setCopied(field.current !== null && (await copyFrom(field.current)));
    setTimeout(() => setCopied(false), 2000);
  };
  // Closing the share panel rejects, and is no fault.
  const share = () => navigator.share({ url: link }).catch(() => {});
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="link-box">
        <input id={id} ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        <Button icon={copied ? "check" : "copy"} onClick={copy} aria-describedby={id} aria-live="polite">
          {copied ? "Copied" : "Copy"}
        </Button>
        {isLink && "share" in navigator && (
          <IconButton icon="share" label={`Share: ${label}`} onClick={share} />
        )}
        {isLink && (
          <IconButton
            icon="qr"
            label={`QR code: ${label}`}
            aria-expanded={scan}
            onClick={() => setScan(!scan)}
          />
        )}
      </div>
      {scan && <QrCode link={link} label={label} />}
    </div>
  );
}
