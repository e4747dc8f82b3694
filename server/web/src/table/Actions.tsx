// A row of buttons for some of the view's actions.
import type { Action } from "../link/wire";
import { Button } from "../ui/Button";
import { useGame } from "./game";

interface Props {
  actions: Action[];
  look?(action: Action): "primary" | "plain" | "quiet";
}

export function Actions({ actions, look }: Props) {
  const { begin } = useGame();
  if (actions.length === 0) return null;
  return (
    <div class="buttons">
      {actions.map((action) => (
        <Button
          key={action.name}
          look={look?.(action)}
          data-action={action.name}
          onClick={() => begin(action)}
        >
          {action.label}
        </Button>
      ))}
    </div>
  );
}
