#include "viewer/window/widgets.h"

#include "viewer/window/fonts.h"
#include "viewer/window/trace.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

static bool has_window, needs_fonts;
static float em;
static ImFontGlyphRangesBuilder *characters; // all that were ever shown
static ImVector<ImWchar> ranges;
static ImVector<char> entered;

static void set_style(float scale)
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.WindowPadding = ImVec2(10, 8);
    style.FramePadding = ImVec2(6, 3);
    style.ItemSpacing = ImVec2(6, 4);
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.ScrollbarSize = 12;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    const Ink field = INK(50, 56, 68), near = INK(66, 75, 92), held = INK(78, 96, 128),
              accent = INK(112, 168, 240);
    const struct {
        ImGuiCol part;
        Ink ink;
    } inks[] = {
        {ImGuiCol_Text, INK_TEXT},
        {ImGuiCol_WindowBg, INK_PANEL},
        {ImGuiCol_PopupBg, INK_WELL},
        {ImGuiCol_ScrollbarBg, INK_PANEL},
        {ImGuiCol_FrameBg, field},
        {ImGuiCol_FrameBgHovered, near},
        {ImGuiCol_FrameBgActive, held},
        {ImGuiCol_Button, near},
        {ImGuiCol_ButtonHovered, held},
        {ImGuiCol_ButtonActive, accent},
        {ImGuiCol_Header, INK(44, 62, 92)},
        {ImGuiCol_HeaderHovered, held},
        {ImGuiCol_HeaderActive, held},
        {ImGuiCol_SliderGrab, accent},
        {ImGuiCol_SliderGrabActive, INK_TEXT},
        {ImGuiCol_CheckMark, accent},
    };
    for (const auto &entry : inks)
        style.Colors[entry.part] = ImGui::ColorConvertU32ToFloat4(entry.ink);
}

// The atlas holds only the characters that are needed, so it is built anew when another turns up.
static void load_fonts()
{
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    atlas->Clear();
    ranges.clear();
    characters->BuildRanges(&ranges);
    FontFiles files = fonts_covering(ranges.Data);
    ImFontConfig config;
    config.SizePixels = em;
    for (int k = 0; k < files.count; k++) {
        config.MergeMode = k > 0;
        config.FontNo = files.files[k].face;
        atlas->AddFontFromFileTTF(files.files[k].path, em, &config, ranges.Data);
    }
    if (files.count == 0)
        atlas->AddFontDefault(&config);
    ImGui_ImplOpenGL3_CreateFontsTexture();
    needs_fonts = false;
}

static const char *shown(const char *text)
{
    const char *c = text;
    while (*c && (*c & 0x80) == 0)
        c++;
    if (*c) {
        const ImVector<ImU32> before = characters->UsedChars;
        characters->AddText(c);
        needs_fonts |= memcmp(before.Data, characters->UsedChars.Data, (size_t)before.size_in_bytes()) != 0;
    }
    return text;
}

bool ui_open(GLFWwindow *window, float scale)
{
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        ImGui::DestroyContext();
        return false;
    }
    has_window = window && ImGui_ImplGlfw_InitForOpenGL(window, true);
    em = (float)(int)(16 * scale);
    set_style(scale);
    characters = IM_NEW(ImFontGlyphRangesBuilder)();
    characters->AddRanges(ImGui::GetIO().Fonts->GetGlyphRangesDefault());
    characters->AddText("…\uFFFD");
    needs_fonts = true;
    return true;
}

void ui_close(void)
{
    ImGui_ImplOpenGL3_Shutdown();
    if (has_window)
        ImGui_ImplGlfw_Shutdown();
    IM_DELETE(characters);
    ImGui::DestroyContext();
}

void ui_begin_frame(float width, float height)
{
    ImGui_ImplOpenGL3_NewFrame();
    if (needs_fonts)
        load_fonts();
    if (has_window)
        ImGui_ImplGlfw_NewFrame();
    ImGui::GetIO().DisplaySize = ImVec2(width, height);
    ImGui::NewFrame();
}

void ui_draw_frame(void)
{
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool ui_lacks_glyphs(void)
{
    return needs_fonts;
}

bool ui_takes_keys(void)
{
    return ImGui::GetIO().WantTextInput;
}

void ui_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, modifiers);
}

void ui_character(GLFWwindow *window, unsigned character)
{
    ImGui_ImplGlfw_CharCallback(window, character);
}

float ui_em(void)
{
    return em;
}

void ui_begin_panel(const char *id, Rect place, bool is_clear)
{
    ImGui::SetNextWindowPos(ImVec2(place.x, place.y));
    ImGui::SetNextWindowSize(ImVec2(place.width, place.height));
    const int clear =
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     (is_clear ? clear : 0));
    ImGui::PushClipRect(ImVec2(place.x, place.y), ImVec2(place.x + place.width, place.y + place.height),
                        false);
}

void ui_end_panel(void)
{
    ImGui::PopClipRect();
    ImGui::End();
}

void ui_same_line(void)
{
    ImGui::SameLine();
}

float ui_width_left(void)
{
    return ImGui::GetContentRegionAvail().x;
}

static Rect last_place()
{
    const ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    return Rect{corner.x, corner.y, size.x, size.y};
}

Rect ui_space(float width, float height)
{
    ImGui::Dummy(ImVec2(width, height));
    return last_place();
}

void ui_begin_disabled(bool is_disabled)
{
    ImGui::BeginDisabled(is_disabled);
}

void ui_end_disabled(void)
{
    ImGui::EndDisabled();
}

static void begin_widget(const char *id, float width)
{
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width > em ? width : em);
}

static Rect end_widget(const char *id)
{
    ImGui::PopID();
    if (ImGui::IsItemVisible())
        trace_widget(id, last_place(), ImGui::IsItemHovered(), ImGui::IsItemActive());
    return last_place();
}

// Widgets get no label of ImGui's, since that would end at a "##". Their text is written over them.
static void write_over(Rect place, float indent, const char *text)
{
    ui_write_cut(Rect{place.x + indent, place.y + (place.height - em) / 2, place.width - indent, em}, text,
                 ImGui::GetColorU32(ImGuiCol_Text));
}

void ui_text(const char *text, Ink ink)
{
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(shown(text));
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void ui_label(const char *text, float width)
{
    write_over(ui_space(width, ImGui::GetFrameHeight()), 0, text);
    ImGui::SameLine();
}

void ui_tip(const char *text)
{
    if (!*text || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive())
        return;
    ImGui::BeginTooltip();
    const Spot size = ui_measure(text, 24 * em);
    const Rect place = ui_space(size.x, size.y);
    ui_write(Spot{place.x, place.y}, text, INK_TEXT, 24 * em);
    ImGui::EndTooltip();
}

bool ui_section(const char *title)
{
    ImGui::PushID(title);
    const bool is_open = ImGui::CollapsingHeader("##section", ImGuiTreeNodeFlags_DefaultOpen);
    write_over(end_widget(title), 1.9F * em, title);
    return is_open;
}

bool ui_button(const char *id, const char *text, float width)
{
    ImGui::PushID(id);
    const bool is_pressed = ImGui::Button("##button", ImVec2(width, ImGui::GetFrameHeight()));
    write_over(end_widget(id), (width - ui_measure(text, 0).x) / 2, text);
    return is_pressed;
}

bool ui_checkbox(const char *id, const char *text, bool *value)
{
    ImGui::PushID(id);
    const bool is_changed = ImGui::Checkbox("##checkbox", value);
    const Rect box = end_widget(id);
    if (*text) {
        ImGui::SameLine();
        write_over(ui_space(ui_measure(text, 0).x + em / 4, box.height), 0, text);
    }
    return is_changed;
}

bool ui_slider(const char *id, double *fraction, float width)
{
    const double least = 0, most = 1;
    begin_widget(id, width);
    const bool is_changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, fraction, &least, &most, "",
                                                ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    end_widget(id);
    return is_changed;
}

bool ui_choice(const char *id, const char *const *words, int *index, float width)
{
    const int before = *index;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    begin_widget(id, width);
    if (ImGui::BeginCombo("##choice", "", ImGuiComboFlags_HeightLarge)) {
        for (int k = 0; words[k]; k++) {
            const ImVec2 row = ImGui::GetCursorScreenPos();
            ImGui::PushID(k);
            if (ImGui::Selectable("##word", k == before))
                *index = k;
            end_widget(words[k]);
            ImGui::SetCursorScreenPos(row);
            ImGui::TextUnformatted(shown(words[k]));
        }
        ImGui::EndCombo();
    }
    end_widget(id);
    write_over(Rect{corner.x, corner.y, width - height, height}, ImGui::GetStyle().FramePadding.x,
               before >= 0 ? words[before] : "");
    return *index != before;
}

const char *ui_field(const char *id, const char *text, float width)
{
    const int room_to_type = 1024;
    ImVector<char> buffer;
    buffer.resize((int)strlen(text) + room_to_type, '\0');
    memcpy(buffer.Data, shown(text), strlen(text));
    begin_widget(id, width);
    // ImGui keeps the text while it is edited, but does not hand it over when the edit ends.
    if (ImGui::InputTextWithHint("##field", "unset", buffer.Data, (size_t)buffer.Size,
                                 ImGuiInputTextFlags_AutoSelectAll) ||
        ImGui::IsItemActive()) {
        entered = buffer;
        shown(entered.Data);
    }
    const bool is_entered = ImGui::IsItemDeactivatedAfterEdit() && strcmp(entered.Data, text) != 0;
    end_widget(id);
    return is_entered ? entered.Data : nullptr;
}

Pointer ui_pointer(const char *id, Rect area)
{
    const ImGuiIO &io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(ImVec2(area.x, area.y));
    ImGui::PushID(id);
    const bool is_released =
        ImGui::InvisibleButton("##area", ImVec2(area.width, area.height),
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
    end_widget(id);
    const bool has_moved = io.MouseDragMaxDistanceSqr[0] > em;
    Pointer pointer = {};
    pointer.at = Spot{io.MousePos.x - area.x, io.MousePos.y - area.y};
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && (has_moved || !io.MouseDown[0]))
        pointer.drag = Spot{io.MouseDelta.x, io.MouseDelta.y};
    pointer.wheel = ImGui::IsItemHovered() ? io.MouseWheel : 0;
    pointer.is_click = is_released && ImGui::IsMouseReleased(0) && !has_moved;
    pointer.is_second = !io.MouseDown[0] || io.KeyShift;
    return pointer;
}

void ui_fill(Rect area, Ink ink)
{
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(area.x, area.y),
                                              ImVec2(area.x + area.width, area.y + area.height), ink);
}

void ui_line(const Spot *points, int count, Ink ink, float thickness)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int k = 0; k < count; k++)
        list->PathLineTo(ImVec2(points[k].x, points[k].y));
    list->PathStroke(ink, 0, thickness);
}

Spot ui_measure(const char *text, float width)
{
    const ImVec2 size = ImGui::CalcTextSize(shown(text), nullptr, false, width);
    return Spot{size.x, size.y};
}

void ui_write(Spot corner, const char *text, Ink ink, float width)
{
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, ImVec2(corner.x, corner.y), ink, shown(text), nullptr,
                                        width);
}

void ui_write_cut(Rect area, const char *text, Ink ink)
{
    const char *end = nullptr;
    const bool fits = ui_measure(text, 0).x <= area.width + 1;
    const float width =
        fits ? 0 : ImGui::GetFont()->CalcTextSizeA(em, area.width - em, 0, text, nullptr, &end).x;
    ImGui::GetWindowDrawList()->AddText(ImVec2(area.x, area.y), ink, text, end);
    if (!fits)
        ui_write(Spot{area.x + width, area.y}, "…", ink, 0);
}
