import { Display, type FileItem } from "../../kit/display/display.tsx";
import { Figure } from "../../kit/pictures/figure.tsx";

export default function Image({ item }: { item: FileItem & { caption?: string } }) {
  return (
    <Display item={item}>
      <Figure file={item.file} caption={item.caption} maths={item.maths} />
    </Display>
  );
}
