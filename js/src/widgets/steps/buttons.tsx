// What stands in the form's foot in place of Submit.
import type { Wizard } from "./wizard.ts";

/** `amongItems` is for a foot that has its own Back and Next, which change the item. */
export function Buttons({ wizard, amongItems }: { wizard: Wizard; amongItems?: boolean }) {
  const { store: { t, view }, page: { value: page } } = wizard;
  const onward = page === wizard.last
    ? view.submit ?? t("Submit")
    : t(amongItems ? "Next step" : "Next");
  return (
    <>
      {/* A new button on each page, which the second half of a double click does not press. */}
      <button key={page} type="submit" class="button primary" aria-busy={!!wizard.checking.value}>
        {onward}
      </button>
      {page !== wizard.pages.value[0] && (
        <button
          key="back"
          type="button"
          class="button"
          onClick={() => wizard.back()}
        >
          {t(amongItems ? "Previous step" : "Back")}
        </button>
      )}
    </>
  );
}
