from django.urls import path

from exams.pages import owned, pictures, report, table

urlpatterns = [
    path("benchmark", table.benchmark_page, name="benchmark"),
    path("benchmark/preview.png", pictures.benchmark_preview, name="benchmark_preview"),
    path("exams/<slug:exam_id>", report.report_page, name="exam"),
    path("exams/<slug:exam_id>/live", report.live_part, name="exam_live"),
    path("exams/<slug:exam_id>/preview.png", pictures.report_preview, name="exam_preview"),
    path("players/<str:player_id>/badge.svg", pictures.badge, name="exam_badge"),
    path("players/<str:player_id>/exam", report.current_report, name="current_exam"),
    path("agents/<slug:agent_id>/exam", owned.start_or_stop, name="agent_exam"),
]
