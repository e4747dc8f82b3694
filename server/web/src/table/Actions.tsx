// A row of buttons for some of the view's actions.
import type { Action } from "../link/wire";
import { Button } from "../ui/Button";
import { useGame } from "./game";

interface Props {
  actions: Action[];
  // Shorter labels by type, for buttons whose surroundings say the rest.
  brief?: Record<string, string>;
  look?(action: Action): "primary" | "plain" | "quiet";
}

export function Actions({ actions, brief, look }: Props) {
  const { begin } = useGame();
  if (actions.length === 0) return null;
  return (
    <div class="buttons">
      {actions.map((action) => (
        <Button
          key={action.name}
          look={look?.(action)}
          aria-description={brief?.[action.type] && action.label}
          data-action={action.name}
          onClick={() => begin(action)}
        >
          {brief?.[action.type] ?? action.label}
        </Button>
      ))}
    </div>
  );
}
